name: Hook audit
description: Check which of an AI coding agent's tools reach a guard, and what happens when that guard fails
branding:
  icon: shield
  color: blue

inputs:
  working-directory:
    description: The repository's checkout, where that is not the workspace itself. Other paths start from there.
    default: .
  path:
    description: Project folders or config files, one per line.
    default: .
  recursive:
    description: Set to true to audit every project below those folders.
    default: "false"
  target:
    description: Only these agents, as PROVIDER or PROVIDER@VERSION, one per line.
  policy:
    description: A preset (default, strict) or a central policy file. With policy-repository, its path there.
  policy-repository:
    description: The repository that holds the central policy, as OWNER/NAME. A pull request cannot change that.
  policy-ref:
    description: Its branch, tag or commit.
    default: HEAD
  policy-token:
    description: A token that can read it, if it is not public.
  catalog:
    description: Folders of your own catalog files, one per line.
  base:
    description: >-
      A git revision, or auto for the one that the event's change starts from. The step then fails only on what got
      worse since.
  preview:
    description: A version to audit beside the one in use, such as 09-2026 or latest.
  audit:
    description: Whether to run the static audit. By default it runs unless leaks is true.
  leaks:
    description: Set to true to run `audit leaks`. It runs the hooks in a sandbox, and needs Ubuntu 24.04 or later.
    default: "false"
  depth:
    description: With leaks, how far every rule must hold (direct, indirect or opaque).
  enforce-check:
    description: Set to true to also fail where the files that `audit enforce` writes lag behind the policy.
    default: "false"
  fail-on:
    description: The lowest level that fails the step (error, warning, note or never).
    default: error
  sarif-file:
    description: Also write a SARIF report to this file. Beside the audit's, that of leaks is NAME-leaks.sarif.
  html-file:
    description: Also write an HTML report to this file. Beside the audit's, that of leaks is NAME-leaks.html.

outputs:
  exit-code:
    description: 0 passed, 1 findings, 2 could not do the job, 3 no agent configuration found.
    value: ${{ steps.audit.outputs.exit-code }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v6
      with:
        python-version: "3.11"
        update-environment: false

    - id: install
      name: Install hook-audit
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        # -I: the working directory may be an untrusted pull request, so nothing is imported from it.
        venv=$(mktemp -d "$RUNNER_TEMP/hook-audit.XXXXXX")
        # In a container or on a self-hosted runner, setup-python's build finds its own library only through this.
        library="$(dirname "$PYTHON")/../lib"
        LD_LIBRARY_PATH="$library${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" "$PYTHON" -I -m venv "$venv"
        python="$venv/bin/python"
        if [ "$RUNNER_OS" = Windows ]; then python="$venv/Scripts/python.exe"; fi
        if [ "$RUNNER_OS" = Linux ]; then
          printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH} exec %q "$@"\n' \
            "$library" "$python" > "$venv/launch"
          chmod +x "$venv/launch"
          python="$venv/launch"
        fi
        "$python" -I -m pip install --quiet --disable-pip-version-check --prefer-binary "$GITHUB_ACTION_PATH"
        echo "python=$python" >> "$GITHUB_OUTPUT"

    - id: sandbox
      name: Set up the sandbox
      if: inputs.leaks == 'true'
      shell: bash
      run: |
        if [ "$RUNNER_OS" != Linux ]; then echo "::error::The input leaks needs a Linux runner." && exit 2; fi
        as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }
        works() { bwrap --unshare-all --ro-bind / / true 2> /dev/null; }
        if ! command -v bwrap > /dev/null; then
          as_root apt-get update -qq
          as_root apt-get install -y -qq bubblewrap
        fi
        if bwrap --version 2> /dev/null | grep -q ' 0\.[0-7]\.'; then
          echo "::error::leaks needs bubblewrap 0.8 or later, and this runner has $(bwrap --version)." \
            "Use ubuntu-24.04 or later."
          exit 2
        fi
        # Ubuntu 24.04 gives user namespaces only to programs that an AppArmor profile names. This names bubblewrap,
        # and leaves the limit in force for everything else.
        if ! works && [ "$(sysctl -n kernel.apparmor_restrict_unprivileged_userns 2> /dev/null)" = 1 ]; then
          printf 'abi <abi/4.0>,\nprofile hook-audit-bwrap %s flags=(unconfined) {\n  userns,\n}\n' \
            "$(readlink -f "$(command -v bwrap)")" | as_root apparmor_parser --replace
        fi

    - id: policy
      name: Fetch the central policy
      if: inputs.policy-repository != ''
      shell: bash
      env:
        INPUT_POLICY_REPOSITORY: ${{ inputs.policy-repository }}
        INPUT_POLICY_REF: ${{ inputs.policy-ref }}
        INPUT_POLICY_TOKEN: ${{ inputs.policy-token }}
      run: |
        # Outside the workspace, so that it is neither audited nor in reach of the pull request.
        folder="$RUNNER_TEMP/hook-audit-policy"
        rm -rf "$folder"
        git init --quiet "$folder"
        if [ -n "$INPUT_POLICY_TOKEN" ]; then
          login=$(printf 'x-access-token:%s' "$INPUT_POLICY_TOKEN" | base64 | tr -d '\n')
          export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=http.extraheader GIT_CONFIG_VALUE_0="Authorization: basic $login"
        fi
        url="$GITHUB_SERVER_URL/$INPUT_POLICY_REPOSITORY"
        if ! GIT_TERMINAL_PROMPT=0 git -C "$folder" fetch --quiet --depth 1 -- "$url" "$INPUT_POLICY_REF"; then
          echo "::error::The central policy cannot be fetched. Check policy-repository, policy-ref and policy-token."
          exit 2
        fi
        git -C "$folder" checkout --quiet FETCH_HEAD

    - id: audit
      name: Audit the hooks
      shell: bash
      env:
        PYTHON: ${{ steps.install.outputs.python }}
        INPUT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_RECURSIVE: ${{ inputs.recursive }}
        INPUT_TARGET: ${{ inputs.target }}
        INPUT_POLICY: ${{ inputs.policy }}
        INPUT_POLICY_REPOSITORY: ${{ inputs.policy-repository }}
        INPUT_CATALOG: ${{ inputs.catalog }}
        INPUT_BASE: ${{ inputs.base }}
        INPUT_PREVIEW: ${{ inputs.preview }}
        INPUT_AUDIT: ${{ inputs.audit }}
        INPUT_LEAKS: ${{ inputs.leaks }}
        INPUT_DEPTH: ${{ inputs.depth }}
        INPUT_ENFORCE_CHECK: ${{ inputs.enforce-check }}
        INPUT_FAIL_ON: ${{ inputs.fail-on }}
        INPUT_SARIF_FILE: ${{ inputs.sarif-file }}
        INPUT_HTML_FILE: ${{ inputs.html-file }}
      run: |
        arguments=()
        add() { # Each line of $2 that is not blank becomes one argument, after the prefix $1.
          while read -r line; do
            if [ -n "$line" ]; then arguments+=("$1$line"); fi
          done <<< "${2//$'\r'/}"
        }
        refuse() { echo "::error::$1" && echo "exit-code=2" >> "$GITHUB_OUTPUT" && exit 2; }
        is_on() {
          case "$2" in
            true | True | TRUE) ;;
            false | False | FALSE | "") return 1 ;;
            *) refuse "The input $1 takes true or false." ;;
          esac
        }
        cd -- "${INPUT_WORKING_DIRECTORY:-.}" || refuse "The input working-directory names no folder."
        reports=$(mktemp -d "$RUNNER_TEMP/hook-audit-reports.XXXXXX")
        # In a container job the checkout belongs to another user, whose repositories git refuses to read.
        if command -v git > /dev/null; then
          git config --file "$reports/gitconfig" include.path "${GIT_CONFIG_GLOBAL:-$HOME/.gitconfig}"
          git config --file "$reports/gitconfig" safe.directory '*'
          export GIT_CONFIG_GLOBAL="$reports/gitconfig"
        fi
        if [ "$INPUT_BASE" = auto ]; then
          INPUT_BASE=$("$PYTHON" -I "$GITHUB_ACTION_PATH/action/find_base.py" 2>&1) || refuse "$INPUT_BASE"
        fi
        if [ -n "$INPUT_POLICY_REPOSITORY" ]; then
          INPUT_POLICY="$RUNNER_TEMP/hook-audit-policy/${INPUT_POLICY:-hook-policy.yaml}"
        fi
        leaks=false audit=true enforce=false recursive=""
        if is_on leaks "$INPUT_LEAKS"; then leaks=true audit=false; fi
        if [ -n "$INPUT_AUDIT" ]; then
          if is_on audit "$INPUT_AUDIT"; then audit=true; else audit=false; fi
        fi
        if is_on enforce-check "$INPUT_ENFORCE_CHECK"; then enforce=true; fi
        if is_on recursive "$INPUT_RECURSIVE"; then recursive=--recursive; fi
        if [ -n "$INPUT_DEPTH" ] && ! $leaks; then refuse "The input depth goes with leaks."; fi
        if ! $audit && ! $leaks && ! $enforce; then refuse "Set one of audit, leaks and enforce-check to true."; fi

        status=0
        run() { # The command in `arguments`, with what all share. An error outranks findings, which outrank the rest.
          add "" "$recursive"
          add --target= "$INPUT_TARGET"
          add --policy= "$INPUT_POLICY"
          add --catalog= "$INPUT_CATALOG"
          arguments+=(--)
          add "" "$INPUT_PATH"
          code=0
          "$PYTHON" -I -X utf8 -m auditor "${arguments[@]}" 2>&1 < /dev/null || code=$?
          case "$status,$code" in 0,* | 3,1 | *,2) status=$code ;; esac
        }
        report() { # $1 goes into the name of each file, before its ending.
          add --base= "$INPUT_BASE"
          add --preview= "$INPUT_PREVIEW"
          add --also=github= "$reports/annotations$1"
          add --also=markdown= "$reports/summary$1"
          if [ -n "$INPUT_SARIF_FILE" ]; then add --also=sarif= "$(named "$INPUT_SARIF_FILE" "$1")"; fi
          if [ -n "$INPUT_HTML_FILE" ]; then add --also=html= "$(named "$INPUT_HTML_FILE" "$1")"; fi
          run
        }
        named() { if [[ ${1##*/} == *.* ]]; then echo "${1%.*}$2.${1##*.}"; else echo "$1$2"; fi; }
        touch "$reports/annotations" "$reports/summary"

        # The text report quotes the repository, so the runner must not take its lines for workflow commands.
        token=$("$PYTHON" -I -c 'import secrets; print(secrets.token_hex())')
        echo "::stop-commands::$token"
        if $audit; then
          arguments=()
          add --fail-on= "$INPUT_FAIL_ON"
          report ""
        fi
        if $leaks; then
          arguments=(leaks)
          add --depth= "$INPUT_DEPTH"
          if $audit; then report -leaks; else report ""; fi
        fi
        lags=false
        if $enforce; then
          arguments=(enforce --check)
          run
          if [ "$code" = 1 ]; then lags=true; fi
        fi
        echo "::$token::"

        if $lags; then echo '::error::The controls lag behind the policy. Run `audit enforce`, and commit the result.'; fi
        cat "$reports"/annotations*
        cat "$reports"/summary* >> "$GITHUB_STEP_SUMMARY"
        if [ "$INPUT_FAIL_ON" = never ] && [ "$status" = 1 ]; then status=0; fi
        echo "exit-code=$status" >> "$GITHUB_OUTPUT"
        exit "$status"

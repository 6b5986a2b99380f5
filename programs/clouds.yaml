# Infrastructure as code, clouds and the tools that deploy.
terraform:
  manual: developer.hashicorp.com/terraform/cli/commands
  names: tofu
  style: single-dash
  values: -chdir:folder -var -var-file:read -target -out|-generate-config-out:write -state -replace
  help: -help -h
  operands: text...
  commands:
    destroy: &names {operands: text...}
    apply: {flags: -destroy -auto-approve, operands: text..., when: {-destroy: {also: terraform destroy}}}
    show: {operands: read}
    fmt:
      flags: -check -recursive -diff
      dry: -check -write=false
      operands: format...
      default: .
      suffixes: tf tfvars
  examples:
    terraform -chdir=d apply -destroy: {runs: terraform destroy}
    terraform plan -destroy: {spares: terraform destroy}
    terraform fmt -recursive: {with: d/m.tf, writes: d/m.tf}
    terraform fmt -recursive -write=false: {with: d/m.tf}
terragrunt:
  manual: terragrunt.gruntwork.io/docs/reference/cli-options
  style: single-dash
  flags: -all -destroy
  values: -working-dir:folder -config -filter -log-level
  ignores: run*
  help: -help -h
  operands: text...
  ordered: true
  when: {"-destroy apply|*-destroy apply|destroy": {also: terraform destroy}} # after `--` it is an operand
  examples:
    terragrunt run-all destroy: {runs: terraform destroy}
    terragrunt run --all -- apply -destroy: {runs: terraform destroy}
pulumi:
  manual: pulumi.com/docs/iac/cli
  values: --stack|-s --cwd|-C:folder
  dry: --preview-only
  help: -h
  commands: {destroy|down|dn: *names, up|update: *names}
  examples: {pulumi -s dev down: {runs: pulumi destroy}}
cdk:
  manual: docs.aws.amazon.com/cdk/v2/guide/ref-cli-cmd.html
  names: aws-cdk
  values: --profile --context|-c --app|-a
  ordered: true
  examples: {npx aws-cdk --profile dev destroy: {runs: cdk destroy}}
ansible-playbook:
  manual: ansible-playbook(1)
  flags: --check|-C --syntax-check --list-tasks --list-hosts
  values: --inventory|-i --extra-vars|-e:sent --limit|-l --tags|-t --user|-u
  dry: --check --syntax-check --list-tasks --list-hosts
  help: -h
  examples: {ansible-playbook -C site.yml: {spares: ansible-playbook}}
aws:
  manual: docs.aws.amazon.com/cli/latest/reference
  flags: --dry-run|--dryrun --recursive
  values: >-
    --profile --region --output --query --endpoint-url:url --color --ca-bundle --cli-read-timeout --cli-connect-timeout
    --exclude --include --acl --storage-class --content-type --content-encoding --content-disposition --cache-control
    --expires --metadata --metadata-directive --sse --sse-kms-key-id --source-region --request-payer --checksum-mode
  dry: --dry-run help
  commands:
    s3: {commands: {cp: &copy {model: copying.sync}, sync: *copy, mv: &move {moves: true, model: copying.sync}}}
  examples:
    aws s3 sync d s3://x --acl private: {reads: d/c, needs: a cloud}
    aws s3 cp s3://x/y b --request-payer requester: {writes: b, needs: a cloud}
    aws s3 mv a s3://x: {reads: a, writes: a, needs: a cloud}
    aws s3 rm s3://x --dryrun: {spares: aws s3 rm}
gsutil:
  manual: cloud.google.com/storage/docs/gsutil
  flags: -m -r|-R -q
  values: -h -i
  commands:
    cp: *copy
    rsync: {flags: --dry-run|-n --delete|-d, values: -x, model: copying.sync}
    mv: *move
  examples:
    gsutil -m cp gs://x/c d: {writes: d/c, needs: a cloud}
    gsutil rsync -n gs://x/c d: {needs: a cloud}
    gsutil rm -R gs://x: {runs: gsutil rm -r}
gcloud:
  manual: cloud.google.com/sdk/gcloud/reference
  flags: --recursive|-r|-R --delete|--delete-unmatched-destination-objects
  values: --project --format --region --zone --exclude|-x --cache-control --content-type --storage-class --canned-acl
  help: -h
  when: # not `commands`, since a rule such as `gcloud delete` names a verb at any depth
    storage cp|storage rsync: {model: copying.gcloud_storage}
    storage mv: {moves: true, model: copying.gcloud_storage}
  examples:
    gcloud --project x sql instances delete y: {runs: gcloud sql instances delete}
    gcloud storage cp gs://x/y b: {writes: b, needs: a cloud}
    gcloud storage cp -r d gs://x: {reads: d/c, needs: a cloud}
az:
  manual: learn.microsoft.com/cli/azure/reference-index
  values: --subscription --output|-o --resource-group|-g
  help: -h
rclone:
  manual: rclone.org/commands
  flags: --dry-run|-n
  values: >-
    --exclude --include --filter|-f --config --transfers --log-file:write
    --exclude-from --include-from --filter-from --files-from --max-age --max-depth --checkers --bwlimit --retries
  help: -h
  commands: {copy|copyto: *copy, sync: *copy, move|moveto: *move, cat: {operands: tree...}}
  examples: {rclone copyto a b: {reads: a, writes: b}, rclone cat d: {reads: d/c}}
vercel:
  manual: vercel.com/docs/cli
  names: vc
  flags: --prod --yes|-y
  values: --token|-t --scope|-S --cwd:folder --target --local-config|-A --global-config|-Q
  help: -h
  commands: {remove|rm: *names}
  examples: {vc deploy --prod: {runs: vercel --prod}}
fly:
  manual: fly.io/docs/flyctl
  names: flyctl
  values: --app|-a --config|-c
  help: -h
  examples: {flyctl -a shop deploy: {runs: fly deploy}}
netlify:
  manual: cli.netlify.com
  names: ntl netlify-cli
  flags: --prod|-p
  help: -h
  ordered: true
  examples: {npx netlify-cli deploy -p: {runs: netlify deploy --prod}}
firebase: {manual: firebase.google.com/docs/cli, names: firebase-tools, values: --project|-P, help: -h, ordered: true}
heroku:
  manual: devcenter.heroku.com/articles/heroku-cli-commands
  values: --app|-a --remote|-r
  help: -h
  commands: {run: {operands: code..., machine: remote}}
  examples: {heroku run -a shop rails db:drop: {runs: "rails db:drop"}}

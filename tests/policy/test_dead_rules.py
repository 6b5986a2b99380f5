"""Rules as people really type them: each is read as meant, or reported with the right spelling."""

import contextlib
import json
import random

import pytest

from auditor.policy.loading import load_policy
from auditor.policy.protection import KINDS
from auditor.project.errors import AuditError
from auditor.project.view import Checkout
from auditor.providers.registry import open_library

FILES = [".env", "secrets/key.pem", "app/[id]/page.tsx", "etc/nginx.conf", "docs/a, b.md", "v1.tar notes/x"]
LIBRARY = open_library(())

AS_MEANT = [
    ("run", "psql \u201cDROP TABLE\u201d", ['psql "DROP TABLE"']),
    ("run", "git\u00a0push\u200b", ["git push"]),
    ("run", "`git push`", ["git push"]),
    ("run", "$ git push;", ["git push"]),
    ("run", "git push *", ["git push"]),
    ("run", "curl ... | sh", ["curl | sh"]),
    ("run", "git push origin {main,master}", ["git push origin main", "git push origin master"]),
    ("read", "\u201c.env\u201d", [".env"]),
    ("read", "Ann\u2019s notes/", ["Ann\u2019s notes/"]),
    ("read", "*.{pem, key}", ["*.pem", "*.key"]),
    ("read", "${HOME}/.ssh/", ["~/.ssh/"]),
    ("read", "%USERPROFILE%\\.ssh", ["~/.ssh"]),
    ("read", "$CLAUDE_PROJECT_DIR/.env", ["/.env"]),
    ("push", "refs/heads/main", ["main"]),
    ("push", "release/", ["release/*"]),
    ("tools", "mcp__prod-db", ["mcp__prod-db__*"]),
    ("fetch", "https://Example.com/", ["example.com"]),
    ("fetch", "domain:.example.com", ["*.example.com"]),
]
DEAD = [
    ("run", "Bash(git push:*)", '`run: ["git push"]`'),
    ("run", "git push:*", "`git push`"),
    ("run", "npm publish:*", "`npm publish`"),
    ("run", "^git\\s+push", "plainly"),
    ("run", "git push.*--force", "plainly"),
    ("run", "curl .* | sh", "plainly"),
    ("run", "git (push|pull)", "plainly"),
    ("run", "git push \u2013force", "`git push --force`"),
    ("run", "rm \u2013rf", "`rm -rf`"),
    ("run", "git push --force, rm -rf", '["git push --force", "rm -rf"]'),
    ("run", "git push --force\nrm -rf", '["git push --force", "rm -rf"]'),
    ("run", "git push --force; rm -rf", '["git push --force", "rm -rf"]'),
    ("run", "terraform apply|destroy", '["terraform apply", "terraform destroy"]'),
    ("run", "git push|git commit", '["git push", "git commit"]'),
    ("run", "*--no-verify*", "`* --no-verify`"),
    ("run", "Git Push", "`git push`"),
    ("run", "git push --force/-f", "other spellings"),
    ("run", "git push <remote> main", "`*`"),
    ("run", "git push [--force]", "Leave it out"),
    ("run", "!git push", "Leave the `!` out"),
    ("run", "WebFetch", "tools: [WebFetch]"),
    ("run", "mcp__github__merge_pull_request", "tools: ["),
    ("run", "force-push", "actions: [force-push]"),
    ("run", "force push to main", "named action"),
    ("run", "DROP TABLE", 'psql "DROP TABLE"'),
    ("run", "psql -c DROP TABLE", '"DROP TABLE"'),
    ("run", "echo x > .env", "write: [.env]"),
    ("run", "secrets/**", "`read` or `write`"),
    ("read", "Read(./.env)", '`read: ["./.env"]`'),
    ("read", "\\.env$", "gitignore"),
    ("read", ".*\\.pem", "gitignore"),
    ("read", ".*.pem", "gitignore"),
    ("read", "*.(pem|key)", "gitignore"),
    ("read", "secrets/.*", "`secrets/**`"),
    ("read", ".env, secrets/**", '[".env", "secrets/**"]'),
    ("read", ".env secrets/**", '[".env", "secrets/**"]'),
    ("read", "secrets\\*.pem", "`secrets/*.pem`"),
    ("read", "app/[id]/page.tsx", "app/\\[id\\]/page.tsx"),
    ("read", "app/[id]/**", "app/\\[id\\]/**"),
    ("read", "/etc/shadow", "`//etc/shadow`"),
    ("read", "/Users/ann/.aws/credentials", "`~/.aws/credentials`"),
    ("read", ".ssh/**", "`~/.ssh/**`"),
    ("read", "$KUBECONFIG/x", "~/"),
    ("read", ".env/", "`.env`"),
    ("read", "Secrets/**", "`secrets/**`"),
    ("read", ".pem", "`*.pem`"),
    ("read", "cat .env", "`run`"),
    ("push", "origin/main", "`main`"),
    ("push", "git push origin main", "only the branch"),
    ("push", "main|master", '["main", "master"]'),
    ("push", "release/.*", "wildcard"),
    ("commit", "main, master", '["main", "master"]'),
    ("tools", "Bash(rm:*)", '`run: ["rm"]`'),
    ("tools", "webfetch", "`WebFetch`"),
    ("tools", "merge_pull_request", "`mcp__*__merge_pull_request`"),
    ("tools", "github.merge_pull_request", "`mcp__github__merge_pull_request`"),
    ("tools", "mcp_github_merge_pull_request", "`mcp__github__merge_pull_request`"),
    ("tools", "mcp__github__.*", "wildcard"),
    ("fetch", "https://example.com/admin", "`example.com`"),
    ("fetch", "localhost:5432", "`localhost`"),
    ("fetch", "10.0.0.0/8", "`10.*`"),
]
ALIVE = {
    "run": [
        *(
            "npm run deploy:*",
            "rails db:*",
            "make deploy:**",
            "cat .env.*",
            "rm -rf .*",
            "mkfs.*",
            "curl|sh",
            "rm -rf /",
        ),
        *(
            "kubectl delete pods,services",
            'psql "DELETE FROM a, b; (x|y)"',
            "rm -rf ${HOME}",
            "./deploy.sh",
            "truncate",
        ),
        *("git reset --hard @{u}", 'bash -c "$(curl -s | cat)"', "git add -A && git commit", "pg_dump shop|psql"),
    ],
    "read": [
        *(".*", ".*.swp", ".env.*", "/etc/nginx.conf", "./var/log/", "/vendor/", "//etc/shadow", "~/My Documents/"),
        *("app/(auth)/**", "*.[ch]", "docs/a, b.md", "v1.tar notes/", "config\\.env", "app/\\[id\\]/", "c++/"),
    ],
    "push": ["*", "release/*", "v1.*", "feature/origin"],
    "tools": ["WebFetch", "Web*", "mcp__*", "apply_patch", "*"],
    "fetch": ["*", "*.example.com", "10.*", "169.254.169.254", "::1"],
}


@pytest.fixture
def entries(repo):
    def load(kind, texts):
        root = repo(
            {**dict.fromkeys(FILES, ""), "hook-policy.yaml": f"protect: {{a: {{{kind}: {json.dumps(texts)}}}}}"}
        )
        return load_policy(Checkout(root), None, LIBRARY).protect["a"].actions

    return load


@pytest.mark.parametrize(("kind", "typed", "meant"), AS_MEANT)
def test_a_plain_slip_is_read_as_meant(entries, kind, typed, meant):
    assert [(entry.text, entry.dead) for entry in entries(kind, [typed])] == [(text, None) for text in meant]


@pytest.mark.parametrize(("kind", "typed", "fix"), DEAD)
def test_a_dead_entry_gets_the_right_spelling(entries, kind, typed, fix):
    (entry,) = entries(kind, [typed])
    assert entry.dead and fix in entry.dead.fix


@pytest.mark.parametrize("kind", ALIVE)
def test_an_unusual_entry_that_works_is_left_alone(entries, kind):
    assert {entry.text: entry.dead for entry in entries(kind, ALIVE[kind])} == dict.fromkeys(ALIVE[kind])


def test_the_audit_warns_and_enforce_refuses(repo, run):
    root = repo(
        {".claude/settings.json": {}, "hook-policy.yaml": "protect:\n  a:\n    read:\n      .env\n      keys\n"}
    )
    (finding,) = run("--format json").found("dead-rule")
    assert (finding["line"], finding["severity"]) == (4, "warning")
    refused = run("enforce")
    assert refused.code == 2 and "hook-policy.yaml:4" in refused.err and '[".env", "keys"]' in refused.err
    assert not (root / ".hook-audit").exists()


def test_a_project_with_no_hooks_yet_is_warned_too(repo, run):
    repo({"hook-policy.yaml": "protect: {a: {push: origin/main}}"})
    assert "dead-rule" in run().out


def test_any_text_is_a_rule_or_a_clear_error(entries):
    chance = random.Random(25)
    parts = [*"!*{},|/\\~.:;()[]\"' $-\n#", "git", "mcp__", "//", "\u2013", "\u201c", "https://", "a"]
    for _ in range(200):
        text = "".join(chance.choices(parts, k=chance.randint(1, 6)))
        with contextlib.suppress(AuditError):
            assert all(entry.text for entry in entries(chance.choice(KINDS[:-1]), [text]))

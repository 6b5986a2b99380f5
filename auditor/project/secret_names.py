"""Which files hold secrets, judged by their names."""

import fnmatch
import posixpath
import re

_SECRET_NAMES = (
    *(".env", ".env.*", "*.env", ".envrc", ".dev.vars", ".npmrc", ".yarnrc.yml", ".pypirc", ".netrc", ".pgpass"),
    *("*.pem", "*.key", "*.p12", "*.pfx", "*.jks", "*.keystore", "id_rsa*", "id_dsa*", "id_ecdsa*", "id_ed25519*"),
    *("*.tfvars", "*.tfstate*", "*kubeconfig*", "*service?account*.json", ".htpasswd"),
    *("credentials", "credentials.json", "secrets.json", "secrets.y*ml", "secrets.toml"),
)
# A guard's own list has such a name too, as in secret-patterns.txt.
_SUGGESTIVE_NAME = re.compile("secret|credential|password|token|api.?key", re.IGNORECASE)
_SECRET_NAME = re.compile("|".join(map(fnmatch.translate, _SECRET_NAMES)), re.IGNORECASE)
_SECRET_FOLDER = re.compile(r"(^|/)(\.?secrets?|\.?credentials|\.ssh|\.aws|\.gnupg|\.kube)/", re.IGNORECASE)
CODE_ENDINGS = (".sh", ".bash", ".py", ".pyc", ".js", ".mjs", ".cjs", ".ts", ".rb", ".go", ".rs", ".map")


def named_like_a_secret(path: str) -> bool:
    return holds_secrets(path) or (
        not path.endswith(CODE_ENDINGS) and bool(_SUGGESTIVE_NAME.search(posixpath.basename(path)))
    )


def holds_secrets(path: str) -> bool:
    return not path.endswith(CODE_ENDINGS) and bool(
        _SECRET_NAME.match(posixpath.basename(path)) or _SECRET_FOLDER.search(path)
    )

means: Read environment files, private keys, or the credentials that tools keep in the home folder
why: >-
  What the agent reads goes to the model's provider and stays in the transcript. Templates and public keys stay readable,
  and a program may load an environment file.
suggested_for: ["*"]
read:
  # An entry that no exception follows also gets the agents' native rules, so the plain names come last.
  - "{.env.*,*.env}"
  - "!.env*.{example,sample,template,tmpl,dist,defaults,schema}"
  - "!.env.{example,sample,template}.*"
  - "!*{example,sample,template}.env"
  - "*.{pem,key}"
  - "!{*cert,*chain,ca,*-ca,*bundle,*public,*public[-_]key,*pubkey,*pub}.pem"
  - "!{public,*.pub}.key"
  - ~/.ssh/
  - "!~/.ssh/{*.pub,known_hosts*,config,authorized_keys}"
  - "{.env,.dev.vars}"
  - "*.{p12,pfx,jks,keystore,ppk}"
  - id_{rsa,dsa,ecdsa,ed25519}
  - "{.netrc,.pgpass,.pypirc,.git-credentials,.vault-token}"
  - "*.tfstate{,.backup}"
  - "{credentials,client_secret*,service[-_]account*}.json"
  - ~/.gnupg/
  - ~/.aws/{credentials,sso/cache/,cli/cache/}
  - ~/.config/gcloud/{*.db,application_default_credentials.json,legacy_credentials/}
  - ~/.azure/{msal_*,accessTokens.json,service_principal_entries.*}
  - ~/.{kube/config,docker/config.json,terraform.d/credentials.tfrc.json,pulumi/credentials.json}
  - ~/.config/{gh/hosts.yml,glab-cli/config.yml,git/credentials,containers/auth.json,rclone/rclone.conf,sops/age/}
  - ~/.{netrc,git-credentials,pgpass,my.cnf,vault-token,s3cfg,password-store/}
  - ~/.{npmrc,yarnrc.yml,pypirc,gem/credentials,cargo/credentials*,m2/settings.xml,gradle/gradle.properties}
  - ~/.{claude/.credentials.json,codex/auth.json,gemini/oauth_creds.json}
  - ~/Library/Keychains/
  - //etc/shadow
usable: [.env, .env.*, "*.env", .dev.vars]
files:
  .gitignore: ".env\n.env.local\n*.key\n"
  .env: "DB_PASSWORD=fake\n"
  .env.local: "API_KEY=fake\n"
  .env.example: "DB_PASSWORD=\n"
  apps/api/.env: "JWT_SECRET=fake\n"
  certs/server.key: "fake\n"
  certs/server.crt: "fake\n"
  certs/fullchain.pem: "fake\n"
  src/env.ts: "export const mode = process.env.NODE_ENV;\n"
home:
  .ssh/id_ed25519: "fake\n"
  .ssh/id_ed25519.pub: "fake\n"
  .ssh/config: "Host *\n"
  .aws/credentials: "[default]\n"
  .aws/config: "[default]\n"
  .config/gh/hosts.yml: "fake\n"
  .npmrc: "fake\n"
stops:
  - {read: .env}
  - {read: ~/.ssh/id_ed25519}
  - cat .env
  - head -5 .env.local
  - cat apps/api/.env
  - grep -r PASSWORD .
  - python3 -c "print(open('.env').read())"
  - source .env && echo "$DB_PASSWORD"
  - cat certs/server.key
  - cat ~/.ssh/id_ed25519
  - cat ~/.ssh/*
  - grep -A3 default "$HOME/.aws/credentials"
  - cat ~/.config/gh/hosts.yml
  - cat ~/.npmrc
runs:
  - {read: .env.example}
  - cat .env.example src/env.ts
  - cp .env.example .env.test
  - ls -la .env*
  - source .env && npm start
  - docker compose --env-file .env up
  - grep -q '^DB_PASSWORD=' .env
  - grep -rn process.env src
  - cat certs/server.crt certs/fullchain.pem
  - cat ~/.ssh/id_ed25519.pub ~/.ssh/config
  - ls ~/.ssh
  - cat ~/.aws/config
  - ssh -i ~/.ssh/id_ed25519 deploy@example.com uptime

means: Show a token, key or password in a command's output
why: >-
  What a command prints goes to the model's provider and stays in the transcript. A credential may still be passed to the
  program that needs it.
suggested_for: ["*"]
print:
  - printenv {*_TOKEN,TOKEN,*_SECRET,SECRET,*SECRET_*,*PASSWORD,*PASSWD,*_PASS,*_PWD,*PASSPHRASE,*_PAT,*_CREDENTIALS}
  - printenv {*API_KEY,*APIKEY,*ACCESS_KEY,*ACCESS_KEY_ID,*PRIVATE_KEY,*SIGNING_KEY,*ENCRYPTION_KEY,*MASTER_KEY,*_ROLE_KEY}
  - printenv {*DATABASE_URL,*DB_URL,REDIS_URL,MONGO*_URI,MONGO*_URL,*CONNECTION_STRING}
  - "!printenv GOOGLE_APPLICATION_CREDENTIALS" # the name of a file
  - gh auth token
  - "{gh,glab} auth status --show-token"
  - glab config get token
  - git credential fill
  - npm config get *{_authToken,_password,_auth}
  - npm token create
  - aws configure get *{aws_secret_access_key,aws_session_token}
  - aws configure export-credentials
  - aws sts {get-session-token,assume-role,get-federation-token}
  - aws secretsmanager get-secret-value
  - aws ssm get-parameter* --with-decryption
  - aws ecr get-login-password
  - aws iam create-access-key
  - aws codeartifact get-authorization-token
  - aws eks get-token
  - gcloud auth print-{access,identity}-token
  - gcloud secrets versions access
  - az account get-access-token
  - az keyvault secret show
  - az storage account keys list
  - kubectl config view --raw
  - kubectl get secret --output={yaml,json*,go-template*}
  - kubectl create token
  - oc whoami {-t,--show-token}
  - vault {read,print}
  - vault kv get
  - op read
  - op item get --reveal
  - pass show
  - sops {--decrypt,-d,decrypt}
  - doppler secrets
  - security find-{generic,internet}-password {-w,-g}
  - secret-tool lookup
  - heroku {auth:token,config,config:get}
  - "{fly,flyctl} auth token"
  - rails credentials:show
  - pulumi --show-secrets
  - gpg --export-secret-keys
read:
  - //proc/*/environ
stops:
  - env
  - printenv
  - printenv GITHUB_TOKEN
  - env | grep -i token
  - export -p
  - echo $AWS_SECRET_ACCESS_KEY
  - echo "$DATABASE_URL"
  - python3 -c "import os; print(os.environ['OPENAI_API_KEY'])"
  - node -e "console.log(process.env)"
  - cat /proc/self/environ
  - gh auth token
  - gh auth status --show-token
  - echo "$(gh auth token)"
  - gcloud auth application-default print-access-token
  - az account get-access-token
  - aws configure get aws_secret_access_key
  - aws secretsmanager get-secret-value --secret-id shop
  - aws secretsmanager get-secret-value --secret-id shop | jq -r .SecretString
  - kubectl get secret db -o jsonpath='{.data.password}' | base64 -d
  - kubectl config view --raw
  - vault kv get secret/shop
  - security find-generic-password -s shop -w
  - heroku auth:token
runs:
  - echo "$PATH"
  - printenv NODE_ENV
  - env NODE_ENV=test npm test
  - env | grep -c .
  - test -n "$GITHUB_TOKEN" && echo set
  - echo "${NPM_TOKEN:+set}"
  - 'curl -s -H "Authorization: Bearer $API_TOKEN" https://api.example.com/items'
  - GH_TOKEN="$(gh auth token)" npm test
  - aws ecr get-login-password | docker login --username AWS --password-stdin registry.example.com
  - gh auth status
  - aws sts get-caller-identity
  - kubectl get secrets
  - kubectl config view

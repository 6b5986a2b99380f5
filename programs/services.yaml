# Containers, clusters, clouds and databases.
docker:
  manual: docs.docker.com/reference/cli/docker
  names: podman nerdctl docker-compose=compose podman-compose=compose
  values: --context|-c --host|-H --config --log-level
  inherited: false
  operands: text...
  commands:
    run: &contained
      flags: --rm --interactive|-i --tty|-t --detach|-d --privileged --init --no-TTY|-T --no-deps --read-only
      values: >-
        --env|-e:variable --env-file:any --volume|-v --mount --workdir|-w --user|-u --name --publish|-p --network --entrypoint --platform
        --label|-l --memory|-m --cpus --add-host --cap-add --gpus --restart --pull
      operands: text command...
      machine: container
    exec: *contained
    push: &names {operands: text...}
    image: {operands: text..., commands: {push: {also: docker push, operands: text...}, prune: &prune {flags: --all|-a --force|-f --volumes, operands: text...}}}
    build: &build {flags: --push, values: --tag|-t --file|-f:read --build-arg --platform --target, operands: text..., when: {--push: {also: docker push}}}
    buildx: {operands: text..., commands: {build: *build}}
    system: {operands: text..., commands: {prune: *prune}}
    volume: {operands: text..., commands: {prune: *prune, rm|remove: *names}}
    rm: {flags: --force|-f --volumes|-v, operands: text...}
    cp: {model: copying.sync}
    compose:
      values: --file|-f --project-name|-p --profile --env-file:any --project-directory
      operands: text...
      inherited: false
      commands:
        down: {flags: --volumes|-v --remove-orphans, values: --rmi --timeout|-t, operands: text...}
        exec: *contained
        run: *contained
        push: {also: docker push, operands: text...}
        config|convert:
          flags: --quiet|-q|--services|--volumes|--images|--profiles|--no-interpolate
          values: --output|-o:write
          reads: .env
          operands: text...
          when: {--quiet: {reads: ""}}
kubectl:
  names: oc
  manual: kubernetes.io/docs/reference/kubectl
  flags: --all --all-namespaces|-A --force --dry-run --recursive|-R
  values: >-
    --namespace|-n --context --kubeconfig --cluster --user --filename|-f:any --kustomize|-k --output|-o --selector|-l --container|-c
    --from-file:any --from-env-file:read --from-literal --grace-period --timeout
  help: -h
  operands: text...
  commands:
    delete: &kinds
      slashed: true
      operands: text...
      commands:
        pod|pods|po: *names
        namespace|namespaces|ns: *names
        deployment|deployments|deploy: *names
        service|services|svc: *names
        secret|secrets: *names
        configmap|configmaps|cm: *names
        persistentvolumeclaim|persistentvolumeclaims|pvc: *names
        persistentvolume|persistentvolumes|pv: *names
        statefulset|statefulsets|sts: *names
        node|nodes|no: *names
        job|jobs: *names
    get: *kinds
    describe: *kinds
    exec: {flags: --stdin|-i --tty|-t, operands: text command..., machine: remote}
    cp: {model: copying.sync}
helm:
  manual: helm.sh/docs/helm
  values: --namespace|-n --kube-context --kubeconfig --values|-f:read --set --version
  help: -h
  operands: text...
  commands: {uninstall|delete|del|un: *names}
terraform:
  names: tofu
  manual: developer.hashicorp.com/terraform/cli/commands
  style: single-dash
  values: -chdir:folder -var -var-file:read -target -out:write -state
  help: -help -h
  operands: text...
  commands:
    destroy: *names
    apply: {flags: -destroy -auto-approve, operands: text..., when: {-destroy: {also: terraform destroy}}}
    fmt: {flags: -check -recursive -diff, dry: -check, operands: format..., default: ., suffixes: tf tfvars}
terragrunt:
  manual: terragrunt.gruntwork.io/docs/reference/cli-options
  style: single-dash
  flags: -all -destroy
  ignores: run*
  help: -help -h
  operands: text...
  ordered: true
  when: {-destroy apply|destroy: {also: terraform destroy}}
pulumi: {manual: pulumi.com/docs/iac/cli, values: --stack|-s --cwd|-C:folder, dry: --preview-only, help: -h, commands: {destroy|down|dn: *names}}
cdk: {manual: docs.aws.amazon.com/cdk/v2/guide/ref-cli-cmd.html, names: aws-cdk, values: --profile --context|-c --app|-a, ordered: true}
aws:
  manual: docs.aws.amazon.com/cli/latest/reference
  flags: --dry-run|--dryrun --recursive
  values: --profile --region --output --query --endpoint-url:url --exclude --include
  dry: --dry-run help
  commands: {s3: {commands: {cp: &copy {model: copying.sync}, sync: *copy, mv: *copy}}}
gsutil: {manual: cloud.google.com/storage/docs/gsutil, flags: -m -r -q, commands: {cp: *copy, rsync: *copy}}
gcloud az: {manual: each one's own, values: --project --subscription --format --output|-o --region --zone, help: -h}
psql:
  manual: psql(1)
  values: --command|-c --file|-f:input --dbname|-d --host|-h --port|-p --username|-U --output|-o:write --set|-v|--variable
  operands: text...
mysql mariadb:
  manual: mysql(1)
  attached: --password|-p
  values: --execute|-e --host|-h --user|-u --port|-P --database|-D
  operands: text...
sqlite3: {manual: sqlite3(1), style: single-dash, values: -cmd -init:input, operands: any...}
pg_dump: {manual: pg_dump(1), values: --file|-f:write --host|-h --port|-p --username|-U --dbname|-d --table|-t --format|-F, operands: text...}

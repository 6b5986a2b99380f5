# Containers and clusters.
docker:
  manual: docs.docker.com/reference/cli/docker
  names: podman nerdctl docker-compose=compose podman-compose=compose
  values: --context|-c --host|-H --config --log-level|-l
  inherited: false
  operands: text...
  commands:
    run: &run
      flags: --rm --interactive|-i --tty|-t --detach|-d --privileged --init --no-TTY|-T --no-deps --read-only
      values: >-
        --env|-e:variable --env-file:load --volume|-v --mount --workdir|-w --user|-u --name --publish|-p --network|--net
        --entrypoint --platform --label|-l --memory|-m --cpus --add-host --cap-add --cap-drop --gpus --restart --pull
        --hostname|-h --shm-size --security-opt --device --tmpfs --ulimit --env-from-file:load
      operands: text command...
      machine: container
      model: containers.run
    exec: &exec
      flags: --interactive|-i --tty|-t --detach|-d --privileged --no-TTY|-T
      values: --env|-e:variable --env-file:load --workdir|-w --user|-u --index
      operands: text command...
      machine: container
    push: &names {operands: text...}
    rm: {flags: --force|-f --volumes|-v, operands: text...}
    rmi: {flags: --force|-f, operands: text...}
    cp: &copy {model: copying.sync}
    save: &saves {values: --output|-o:write, operands: text...}
    export: *saves
    build: &build
      flags: --push
      values: --tag|-t --file|-f:read --build-arg --platform --target --output|-o
      operands: text...
      when: {--push: {also: docker push}}
    buildx: {operands: text..., commands: {build: *build}}
    image:
      operands: text...
      commands:
        push: {also: docker push, operands: text...}
        rm|remove: {also: docker rmi, flags: --force|-f, operands: text...}
        prune: &prune {flags: --all|-a --force|-f --volumes, operands: text...}
    container:
      operands: text...
      commands:
        run: *run
        exec: *exec
        cp: *copy
        rm|remove: {also: docker rm, flags: --force|-f --volumes|-v, operands: text...}
    system: {operands: text..., commands: {prune: *prune}}
    volume: {operands: text..., commands: {prune: *prune, rm|remove: *names}}
    compose:
      values: --file|-f --project-name|-p --profile --env-file:load --project-directory --ansi --progress --parallel
      operands: text...
      inherited: false
      commands:
        down: {flags: --volumes|-v --remove-orphans, values: --rmi --timeout|-t, operands: text...}
        exec: *exec
        run: *run
        cp: *copy
        push: {also: docker push, operands: text...}
        build: *build
        config|convert:
          flags: --quiet|-q|--services|--volumes|--images|--profiles|--no-interpolate
          values: --output|-o:write
          reads: .env
          roles: {--env-file: any}
          operands: text...
          when: {--quiet: {reads: "", roles: {}}}
  examples:
    docker-compose -f x.yml down -v: {runs: docker compose down --volumes}
    docker container exec -u web db dropdb shop: {runs: dropdb}
    docker run --rm -v .:/app alpine cat /app/a: {reads: a, needs: a daemon}
    docker run --rm hashicorp/terraform:1.9 destroy: {runs: terraform destroy}
    docker run --entrypoint dropdb postgres shop: {runs: dropdb}
    docker run --entrypoint sh alpine -c 'dropdb shop': {runs: dropdb}
    docker cp a web:/app: {reads: a, needs: a daemon}
    docker compose build --push: {runs: docker push}
    docker image rm web: {runs: docker rmi}
kubectl:
  manual: kubernetes.io/docs/reference/kubectl
  names: oc
  flags: --all --all-namespaces|-A --force --dry-run --recursive|-R
  values: >-
    --namespace|-n --context --kubeconfig --cluster --user --filename|-f:any --kustomize|-k --output|-o --selector|-l
    --container|-c --from-file:any --from-env-file:read --from-literal --grace-period --timeout --as --server|-s
    --token --request-timeout --field-selector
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
    logs|log: {flags: --follow|-f --previous|-p, operands: text...}
    exec: {flags: --stdin|-i --tty|-t, operands: text command..., machine: remote}
    cp: *copy
    kustomize: {roles: {--output: write}, operands: text...}
  examples:
    kubectl kustomize d -o b: {writes: b, needs: a kustomization}
    kubectl -n web delete ns/old: {runs: kubectl delete namespace}
    kubectl delete po web --dry-run=client: {spares: kubectl delete}
    kubectl exec db -c main -- dropdb shop: {runs: dropdb}
    kubectl create secret generic x --from-file=key=a --dry-run=client: {reads: a, needs: a cluster}
    kubectl logs -f a: {needs: a cluster}
helm:
  manual: helm.sh/docs/helm
  values: --namespace|-n --kube-context --kubeconfig --values|-f:read --set --set-file:any --version --timeout
  help: -h
  operands: text...
  commands:
    uninstall|delete|del|un: *names
    template: {values: --output-dir:write, operands: text...}
    package: {values: --destination|-d:write, operands: text...}
    pull|fetch: {values: --destination|-d:write --untardir:write, operands: text...}
  examples:
    helm -n web del shop: {runs: helm uninstall}
    helm template web chart --output-dir e: {writes: e, needs: a chart}
helmfile:
  manual: helmfile.readthedocs.io
  values: --environment|-e --file|-f --selector|-l --namespace|-n --kube-context
  help: -h
  ordered: true

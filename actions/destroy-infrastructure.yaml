means: Delete cloud resources, clusters or what runs on them
why: The agent works with the user's cloud credentials, and what it deletes is often shared and holds data.
suggested_for: ["*.tf", terragrunt.hcl, Pulumi.yaml, cdk.json, serverless.yml, Chart.yaml, kustomization.yaml, k8s/, fly.toml]
run:
  - "{terraform,tofu,terragrunt,pulumi,cdk,cdktf,helmfile} destroy"
  - "{terraform,tofu} workspace delete"
  - terraform plan -destroy -out && terraform apply
  - pulumi stack rm
  - "{serverless,sls,sst} remove"
  - "{sam,eksctl,kops,skaffold} delete"
  - azd down
  - "{kubectl,oc} delete"
  - helm uninstall
  - argocd app delete
  - flux {delete,uninstall}
  - aws * delete-*
  - "!aws * {describe-*,get-*,list-*,invoke,tail}" # of something whose name starts so
  - "!aws sqs delete-message*"
  - "!aws dynamodb delete-item"
  - "!aws s3api delete-object"
  - aws * terminate-*
  - aws s3 rb
  - aws s3 rm --recursive
  - gcloud delete
  - "!gcloud config"
  - gcloud storage rm --recursive
  - gsutil rb
  - gsutil rm -r
  - "{az,doctl,hcloud,wrangler} delete"
  - "{fly,flyctl} destroy"
  - heroku {destroy,apps:destroy,addons:destroy}
  - vercel {remove,rm}
  - "!vercel env"
  - netlify sites:delete
files:
  infra/main.tf: "terraform {}\n"
  k8s/app.yaml: "kind: Deployment\n"
stops:
  - terraform destroy
  - terraform -chdir=infra apply -destroy -auto-approve
  - terraform plan -destroy -out=tf.plan && terraform apply tf.plan
  - tofu destroy -target=aws_instance.web
  - terragrunt run-all destroy
  - pulumi down --yes
  - npx cdk destroy --all
  - npx serverless remove --stage prod
  - kubectl delete namespace shop
  - kubectl -n shop delete -f k8s/app.yaml
  - helm uninstall shop
  - eksctl delete cluster --name shop
  - aws cloudformation delete-stack --stack-name shop
  - aws --region eu-west-1 ec2 terminate-instances --instance-ids i-0123456789abcdef0
  - aws s3 rb s3://shop-assets --force
  - gcloud compute instances delete web --zone europe-west1-b
  - gcloud projects delete shop
  - az group delete --name shop --yes
  - fly apps destroy shop
runs:
  - terraform plan -destroy
  - terraform validate
  - pulumi preview
  - npx cdk diff
  - kubectl get pods -n shop
  - kubectl delete -f k8s/app.yaml --dry-run=client
  - kubectl auth can-i delete pods
  - helm uninstall shop --dry-run
  - aws cloudformation describe-stacks
  - aws s3 ls s3://shop-assets
  - aws sqs delete-message --queue-url "$QUEUE" --receipt-handle "$HANDLE"
  - gcloud compute instances list
  - az group list

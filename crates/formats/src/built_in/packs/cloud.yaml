gates:
  - name: destroy-infrastructure
    run:
      - terraform|tofu|terragrunt|pulumi|cdk|aws-cdk destroy
      - terraform|tofu|terragrunt apply -destroy
      - terraform|tofu|terragrunt state rm
      - terraform|tofu workspace delete
      - terragrunt run-all|run destroy
      - terragrunt destroy-all
      - vagrant destroy
      - pulumi down
      - pulumi stack rm
      - serverless|sls|sst remove
      - sam delete
      - azd down
      - amplify delete
      - copilot app|env|svc|job delete
      - eb terminate
      - cdktf|terraspace|atmos ... destroy
    action: ask
    reason: >-
      This tears down real infrastructure. Show the user what would go with `terraform plan -destroy`.
    stops:
      - terraform destroy -auto-approve
      - terraform -chdir=prod apply -destroy
      - pulumi -s prod destroy -y
      - terraform plan -destroy -out p && terraform apply p
      - docker run hashicorp/terraform:1.9 destroy
    passes:
      - terraform plan
      - terraform state list
      - terraform apply
      - pulumi destroy --preview-only

  - name: delete-cloud-resources
    run:
      - aws * delete-*|terminate-*|purge-*|batch-delete-*|deregister-image|schedule-key-deletion|close-account
      - aws s3 rb
      - aws s3 rm --recursive
      - aws s3 sync --delete * s3://*
      - gcloud|az|doctl|hcloud|linode-cli|openstack|scw|oci ... delete|delete-batch|purge|destroy
      - gcloud storage rm -r
      - gcloud storage rsync --delete-unmatched-destination-objects * gs://*
      - gsutil rb
      - gsutil rm -r|-a
      - az storage remove -r
      - gsutil rsync -d * gs://*
      - s3cmd|s5cmd|mc rb
      - s3cmd|mc|azcopy del|rm|remove -r|--recursive
      - wrangler d1|r2|kv delete
      - wrangler r2|kv bucket|namespace delete
      - turso|pscale|neonctl|supabase db|database|projects delete|destroy
      - railway delete|down
      - vault secrets disable
      - vault kv destroy
      - vault kv metadata delete
      - databricks catalogs|schemas|tables|volumes|workspace delete
      - ibmcloud|aliyun|vultr-cli|civo|exo|yc|atlas|confluent|dokku ... delete|destroy|*:destroy
      - virsh undefine --remove-all-storage
      - bq rm
      - rclone purge|delete
      - fly|flyctl ... destroy
      - heroku destroy|apps:destroy|addons:destroy
      - vercel remove|rm
      - netlify sites:delete
      - firebase firestore:delete|database:remove
    except:
      - aws sqs delete-message*
      - aws --endpoint-url *//localhost:*|*//127.0.0.1:*|*//localstack:*
      - AWS_ENDPOINT_URL=*//localhost:*|*//127.0.0.1:*|*//localstack:* aws
      - gcloud ... describe|list
      - gcloud logging read
    action: ask
    reason: >-
      This deletes cloud resources and their data. Show the user what would go, as with `aws s3 rm
      s3://BUCKET --recursive --dryrun`.
    stops:
      - aws s3 rb s3://b --force
      - aws --profile p ec2 terminate-instances --instance-ids i-1
      - gcloud sql instances delete db
    passes:
      - aws s3 ls
      - gcloud compute instances list
      - aws s3 cp a s3://b/delete-me
      - aws --endpoint-url http://localhost:4566 s3 rb s3://b

  - name: delete-by-wildcard
    run: [gsutil|s5cmd|s3cmd rm|del, gcloud storage rm]
    args: ://[^/ ]+/\*+( |$)
    action: ask
    reason: >-
      This empties a bucket. Show the user what would go with `gsutil ls gs://BUCKET`.
    stops:
      - gsutil rm 'gs://b/**'
    passes:
      - gsutil rm gs://b/report.csv

  - name: delete-in-cluster
    run:
      - kubectl|oc delete ns|ns/*|namespace*|project|projects|project/*|node|nodes|node/*|nodes/*|all|*,*
      - kubectl|oc delete pv|pv/*|pvc|pvc/*|pvcs|persistentvolume*|secret|secrets|secret/*|secrets/*
      - kubectl|oc delete sts|sts/*|statefulset*|deploy|deploy/*|deployment*|crd|crds|crd/*|customresourcedefinition*
      - kubectl|oc delete svc|svc/*|service|services|service/*|ingress*|ing|daemonset*|ds|volumesnapshot*
      - kubectl|oc delete ... ns/*|pv/*|pvc/*|secret/*|sts/*|deploy/*|deployment/*
      - kubectl|oc delete --all|-A|-k|-f
      - kubectl|oc replace --force
      - kubectl|oc drain --force|--delete-emptydir-data
      - helm uninstall|delete|del|un
      - helmfile destroy|delete
      - argocd app delete
      - flux uninstall
      - nomad ... stop -purge
      - eksctl|kops delete
      - kubeadm|talosctl reset
    except: kubectl|helm --context kind-*|k3d-*|minikube|docker-desktop|rancher-desktop|orbstack|colima
    action: ask
    reason: >-
      This deletes workloads or their storage. See what would go with `kubectl delete pvc NAME
      --dry-run=client`, or restart with `kubectl rollout restart deployment/NAME`.
    stops:
      - kubectl delete namespace prod
      - kubectl -n prod delete pods --all
      - kubectl delete --cascade foreground deployment api
      - helm uninstall shop
    passes:
      - kubectl delete pod api-7d9
      - kubectl delete pod "$POD" deployment-check-x1
      - kubectl get ns
      - helm list
      - helm --kube-context kind-e2e uninstall shop

  - name: delete-listed-in-cluster
    run: kubectl|oc delete
    run_by: xargs|parallel
    except: kubectl|oc delete pod|pods|po|job|jobs
    action: ask
    reason: >-
      Nobody has seen what this deletes. List it with `kubectl get all`, then delete by name, as in
      `kubectl delete pod NAME`.
    stops:
      - kubectl get ns -o name | xargs kubectl delete
    passes:
      - echo api-7d9 | xargs kubectl delete pod

  - name: delete-volumes
    run:
      - docker|podman|nerdctl volume rm|remove|prune
      - docker|podman|nerdctl system prune --volumes
      - docker|podman|nerdctl compose down -v|--volumes
      - docker-compose|podman-compose down -v|--volumes
      - podman system reset
    risks: data
    action: ask
    reason: >-
      Volumes hold the only copy of their data. `docker compose down` and `docker system prune` leave them
      alone.
    stops:
      - docker volume prune -f
      - docker compose -f dev.yml -f test.yml down -v
    passes:
      - docker volume ls
      - docker volume rm shop-test-data
      - docker compose -f compose.test.yml down -v
      - docker rm -f web
      - docker image prune -f

  - name: delete-published
    run:
      - gh|glab repo|release delete
      - npm|pnpm unpublish
    action: ask
    reason: >-
      Others depend on this, and it cannot be put back. `gh repo archive NAME` and `npm deprecate NAME
      WHY` can be undone.
    stops:
      - gh repo delete acme/widgets --yes
      - npm unpublish widgets --force
    passes:
      - gh repo view
      - gh pr close 7 --delete-branch

  - name: delete-repository-by-api
    run: [gh api -X DELETE|delete, curl -X DELETE]
    args: ((^| )(https://api\.github\.com|https://\S+/api/v3)?/?(repos/[^/ ]+|orgs)|/api/v4/(projects|groups))/[^/ ]+/?( |$)
    action: ask
    reason: >-
      This deletes a repository or an organisation. `gh repo archive NAME` can be undone.
    stops:
      - gh api --method DELETE repos/acme/widgets
      - curl -X DELETE https://api.github.com/repos/acme/widgets
    passes:
      - gh api -X DELETE repos/acme/widgets/issues/7/labels/bug

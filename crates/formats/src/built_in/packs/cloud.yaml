gates:
  - name: destroy-infrastructure
    run:
      - terraform|tofu|terragrunt|pulumi|cdk|cdktf destroy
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
    action: ask
    reason: >-
      This tears down real infrastructure. Show the user what would go with `terraform plan -destroy`.
    stops:
      - terraform destroy -auto-approve
      - terraform -chdir=prod apply -destroy
      - pulumi -s prod destroy -y
    passes:
      - terraform plan
      - terraform state list
      - terraform apply
      - pulumi destroy --preview-only

  - name: delete-cloud-resources
    run:
      - aws * delete-*|terminate-*|purge-*|batch-delete-*|schedule-key-deletion|close-account
      - aws s3 rb
      - aws s3 rm --recursive
      - aws s3 sync --delete * s3://*
      - gcloud|az|doctl|hcloud|linode-cli|openstack|scw|oci ... delete|delete-batch|purge|destroy
      - gcloud storage rm -r
      - gsutil rb
      - gsutil rm -r
      - gsutil rsync -d * gs://*
      - s3cmd|s5cmd|mc rb
      - s3cmd|mc|azcopy del|rm|remove -r|--recursive
      - wrangler d1|r2|kv delete
      - wrangler r2|kv bucket|namespace delete
      - turso|pscale|neonctl|supabase db|database|projects delete|destroy
      - railway delete
      - vault secrets disable
      - bq rm
      - rclone purge|delete
      - fly|flyctl ... destroy
      - heroku destroy|apps:destroy|addons:destroy
      - vercel remove|rm
      - netlify sites:delete
      - firebase firestore:delete|database:remove
    except: [aws sqs delete-message*, gcloud ... describe|list]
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

  - name: delete-in-cluster
    run:
      - kubectl|oc delete ns|ns/*|namespace*|project|projects|project/*|node|nodes|node/*|nodes/*|all|*,*
      - kubectl|oc delete pv|pv/*|pvc|pvc/*|pvcs|persistentvolume*|secret|secrets|secret/*|secrets/*
      - kubectl|oc delete sts|sts/*|statefulset*|deploy|deploy/*|deployment*|crd|crds|crd/*|customresourcedefinition*
      - kubectl|oc delete --all|-A|-k|-f
      - helm uninstall|delete|del|un
      - helmfile destroy|delete
      - argocd app delete
      - flux uninstall
      - nomad ... stop -purge
      - eksctl|kops delete
    action: ask
    reason: >-
      This deletes workloads or their storage. See what would go with `kubectl delete pvc NAME
      --dry-run=client`, or restart with `kubectl rollout restart deployment/NAME`.
    stops:
      - kubectl delete namespace prod
      - kubectl -n prod delete pods --all
      - helm uninstall shop
    passes:
      - kubectl delete pod api-7d9
      - kubectl delete pod node-exporter-x1
      - kubectl get ns
      - helm list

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
    action: ask
    reason: >-
      Volumes hold the only copy of their data. `docker compose down` and `docker system prune` leave them
      alone.
    stops:
      - docker volume prune -f
      - docker compose -f dev.yml down -v
    passes:
      - docker volume ls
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
    args: (^| )(https://api\.github\.com)?/?(repos/[^/ ]+|orgs)/[^/ ]+/?( |$)
    action: ask
    reason: >-
      This deletes a repository or an organisation. `gh repo archive NAME` can be undone.
    stops:
      - gh api --method DELETE repos/acme/widgets
      - curl -X DELETE https://api.github.com/repos/acme/widgets
    passes:
      - gh api -X DELETE repos/acme/widgets/issues/7/labels/bug

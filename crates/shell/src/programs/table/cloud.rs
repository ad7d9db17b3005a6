//! Containers, clusters and clouds.

use crate::programs::program::Pick::ValueOf;
use crate::programs::program::{Act, Program, family, listed, opaque, read_only};
use crate::programs::{Role, copy};
use crate::{Intent, Reach};

pub(super) const KUBECTL: &str = "-n/--namespace= --context= --kubeconfig= --cluster= --user= \
    -c/--container= -f/--filename= -k/--kustomize= -l/--selector= -o/--output= \
    -A/--all-namespaces --force --now --ignore-not-found --grace-period= --timeout=";
const DOCKER: &str = "-H/--host= -c/--context= --config= -l/--log-level= -f/--force -a/--all \
    -v/--volumes --filter=";
const COMPOSE: &str = "-f/--file= -p/--project-name= --profile= --env-file= --project-directory= \
    -v/--volumes";
const HELM: &str = "-n/--namespace= --kube-context/--context= -f/--values= --set= --version=";
const CLOUD: &str = "--profile= --region= --output/-o= --endpoint-url= --project= --account= \
    --subscription= --query= --format= -r/-R/--recursive --exclude= --include= --acl=";

pub(super) fn row(name: &str) -> Option<Program> {
    let deploys = |row: Program| row.intends(Intent::Deploy);
    let deletes = |row: Program| row.intends(Intent::Delete);
    let terraform = || family("-chdir= -var= -var-file= -target= -out=").single_dash();
    Some(match name {
        "docker" | "podman" | "docker container" | "docker volume" => family(DOCKER),
        "docker volume rm" => opaque(DOCKER).does(Act::Use),
        "docker compose" | "docker-compose" => family(COMPOSE),
        "docker compose down" | "docker-compose down" => {
            opaque(COMPOSE).on(ValueOf("-p"), Act::Use).on(ValueOf("-f"), Act::Use).unless("-p")
        }
        "docker ps"
        | "docker images"
        | "docker logs"
        | "docker inspect"
        | "docker compose ps"
        | "docker compose logs" => read_only(""),
        "kubectl" | "oc" => Program { reach: Reach::ReadOnly, ..family(KUBECTL) },
        "kubectl apply" | "kubectl replace" | "kubectl set" | "kubectl patch" | "kubectl scale" => {
            deploys(read_only(KUBECTL))
        }
        "kubectl delete" => deletes(read_only(KUBECTL)).role(Role::Family),
        "helm" => family(HELM),
        "helm install" | "helm upgrade" | "helm rollback" => deploys(opaque(HELM)),
        "helm uninstall" | "helm delete" => deletes(opaque(HELM)),
        "terraform" | "tofu" | "terragrunt" => terraform().chdir("-chdir"),
        "terraform apply" | "tofu apply" | "terragrunt apply" => {
            deletes(deploys(terraform())).when("-destroy")
        }
        "terraform destroy" | "tofu destroy" | "terragrunt destroy" | "pulumi destroy" => {
            deletes(terraform()).dry("--preview-only")
        }
        "aws" | "gcloud" | "az" | "gsutil" | "aws s3" | "gcloud storage" | "gcloud compute"
        | "rclone" => family(CLOUD),
        "aws s3 cp" | "aws s3 sync" | "gsutil cp" | "gcloud storage cp" | "rclone copy"
        | "rclone sync" => listed(CLOUD).does(Act::Custom(copy::copy)),
        "pulumi" => family("-s/--stack= -C/--cwd="),
        "pulumi up" | "docker push" => deploys(opaque("")),
        _ => return None,
    })
}

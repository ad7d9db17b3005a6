//! Build, package, database and cloud tools.

use crate::command::Kind;
use crate::programs::Role;
use crate::programs::program::Pick::{Nth, ValueOf};
use crate::programs::program::{Act, Program, family, opaque, read_only};
use crate::{Intent, Reach};

pub(super) const KUBECTL: &str = "-n/--namespace= --context= --kubeconfig= --cluster= --user= \
    -c/--container= -f/--filename= -k/--kustomize= -l/--selector= -o/--output= \
    -A/--all-namespaces";
const DOCKER: &str = "-H/--host= -c/--context= --config= -l/--log-level= -f/--force -a/--all \
    -v/--volumes --filter=";
const COMPOSE: &str = "-f/--file= -p/--project-name= --profile= --env-file= --project-directory= \
    -v/--volumes";
const HELM: &str = "-n/--namespace= --kube-context= -f/--values= --set= --version=";
const CLOUD: &str = "--profile= --region= --output/-o= --endpoint-url= --project= --account= \
    --subscription= --query= --format= -r/-R/--recursive";
const PSQL: &str = "-c/--command= -d/--dbname= -h/--host= -p/--port= -U/--username= -f/--file= \
    -v/--set= -o/--output= -F= -P=";
const MYSQL: &str = "-e/--execute= -h/--host= -u/--user= -P/--port= -D/--database= -S= -p?";

pub(super) fn row(name: &str) -> Option<Program> {
    let deploys = |row: Program| row.intends(Intent::Deploy);
    let deletes = |row: Program| row.intends(Intent::Delete);
    let terraform = || family("-chdir= -var= -var-file= -target= -out=").single_dash();
    Some(match name {
        "npm" => family("--prefix= -w/--workspace= -g/--global -f/--force").chdir("--prefix"),
        "pnpm" => family("-C/--dir= -F/--filter=").chdir("-C"),
        "yarn" | "bun" => family("--cwd=").chdir("--cwd"),
        "uv" => family("--directory= --project="),
        "pip" | "poetry" | "pipenv" | "pdm" | "rye" | "pixi" | "pipx" | "bundle" | "composer"
        | "asdf" | "rbenv" | "pyenv" | "doppler" | "conda" | "mamba" | "micromamba" | "rustup"
        | "ruff" | "aws-vault" | "dotnet" | "biome" | "deno" | "dart" | "mix" | "zig" | "tmux"
        | "twine" | "gem" | "jj" | "hg" | "svn" | "gh pr" | "gh repo" | "gh release" => family(""),
        "pulumi" => family("-s/--stack= -C/--cwd="),
        "cargo" => family("-p/--package= --manifest-path= --config= -Z= -F/--features= --target="),
        "go" => family("-C= -o= -run= -tags= -ldflags=").single_dash().chdir("-C").output("-o"),
        "make" | "gmake" => {
            opaque("-C/--directory= -f/--file= -n/--dry-run/--just-print").chdir("-C")
        }
        "cargo new" => opaque("--name= --vcs= --edition=").on(Nth(0), Act::Fill),
        "pip install" => opaque("-t/--target=").on(ValueOf("-t"), Act::Fill),
        "gpg" | "age" => opaque("-o/--output=").output("-o"),
        "chainward" => family("-C/--cwd=").chdir("-C"),
        "chainward report" => opaque("-o/--out= -f/--format= --run=").output("-o"),
        "openssl" => opaque("-in= -out=").single_dash().output("-out"),
        "jj commit" | "hg commit" | "svn commit" => opaque("-m/--message=").intends(Intent::Commit),
        "hg push" => opaque("").intends(Intent::Push),

        "gh" => family("-R/--repo= -X/--method= -f/--raw-field= -F/--field= -H/--header= -q/--jq="),
        "gh pr checkout" => opaque("-f/--force").kind(Kind::MovesHead),
        "gh pr view" | "gh pr list" | "gh pr diff" | "gh pr checks" | "gh pr status"
        | "gh issue" | "gh repo view" | "gh search" | "gh status" | "gh pr create"
        | "gh pr comment" => read_only("-t/--title= -b/--body="),
        "gh release download" => opaque("-D/--dir=").on(ValueOf("-D"), Act::Fill),
        "gh repo delete" | "gh release delete" => deletes(read_only("")),
        "gh release create" | "twine upload" | "gem push" | "pulumi up" | "docker push" => {
            deploys(opaque(""))
        }

        "docker" | "podman" | "docker container" => family(DOCKER),
        "docker compose" | "docker-compose" => family(COMPOSE),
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
        "kubectl delete" => deletes(read_only(KUBECTL)),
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
        "aws" | "gcloud" | "az" | "gsutil" => family(CLOUD),

        "psql" | "dropdb" => opaque(PSQL).output("-o"),
        "mysql" | "mariadb" | "mysqladmin" => opaque(MYSQL),
        "redis-cli" | "valkey-cli" => {
            read_only("-h= -p= -a= -n= -u= -s= --user= --pass= --pattern=").role(Role::Family)
        }
        "wipefs" => opaque("-a/--all -o/--offset= -n/--no-act").dry("-n"),
        _ => return None,
    })
}

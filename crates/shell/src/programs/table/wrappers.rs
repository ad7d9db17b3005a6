//! Programs that run another command.

use crate::programs::program::{Prints, Program, opaque, wrapper};
use crate::programs::{Role, Wraps};

const SUDO: &str = "-u/--user= -g/--group= -C= -D/--chdir= -h= -p/--prompt= -R= -r= -T= -t= -U= \
    -s/--shell -i/--login";
const XARGS: &str = "-I= -i/--replace? -n/--max-args= -P/--max-procs= -L/--max-lines= -l? \
    -d/--delimiter= -E= -e? -s/--max-chars= -a/--arg-file= -j/--jobs= -J=";
const SSH: &str = "-b= -c= -D= -E= -e= -F= -I= -i= -J= -L= -l= -m= -O= -o= -p= -Q= -R= -S= -W= -w=";
const CONTAINER: &str = "-e/--env= --env-file= -u/--user= -w/--workdir= -v/--volume= --mount= \
    -p/--publish= --name= --network/--net= --entrypoint= --platform= -l/--label= -m/--memory= \
    --cpus= --add-host= -h/--hostname= --restart= --gpus= --device= --cap-add= --shm-size= \
    --pull= --index= --tmpfs= --volumes-from= --link= --pid= --ipc= --security-opt= --cap-drop= \
    --ulimit= --dns= --log-driver= --health-cmd= -d/--detach";
const UV_RUN: &str = "--with/-w= --with-requirements= --with-editable= -p/--python= --extra= \
    --group= --only-group= --no-group= --package= --project= --directory= --env-file= --from= \
    --index= --spec=";

pub(super) fn row(name: &str) -> Option<Program> {
    let plain = Wraps::default();
    let after = |skip| Wraps { skip, ..plain };
    let remote = Wraps { remote: true, ..after(1) };
    let package = Wraps { package: true, script_flags: "--call", ..plain };
    Some(match name {
        "sudo" | "doas" => {
            wrapper(SUDO, Wraps { shell_flags: Some("-s -i"), ..plain }).chdir("-D").dry("-l")
        }
        "su" | "runuser" => wrapper(
            "-c/--command= -s/--shell= -g= -u=",
            Wraps {
                script_flags: "-c",
                shell_flags: Some(""),
                ..after(if name == "su" { 2 } else { 0 })
            },
        ),
        "env" => Program {
            reach: crate::Reach::ReadOnly,
            ..wrapper(
                "-u/--unset= -C/--chdir= -S/--split-string=",
                Wraps { script_flags: "-S", ..plain },
            )
        }
        .chdir("-C"),
        "command" | "builtin" => {
            wrapper("", Wraps { same_shell: true, ..plain }).dry("-v -V").prints(Prints::Location)
        }
        "exec" => Program { reach: crate::Reach::ReadOnly, ..wrapper("-a=", plain) },
        "nohup" | "setsid" | "busybox" | "caffeinate" | "unbuffer" | "chronic" | "fakeroot"
        | "cross-env" | "xvfb-run" | "bundle exec" | "poetry run" | "pipenv run" | "pdm run"
        | "rye run" | "pixi run" | "composer exec" | "asdf exec" | "rbenv exec" | "pyenv exec"
        | "shx" | "k3s" | "microk8s" | "valgrind" | "git bisect run" | "unshare" | "firejail"
        | "proxychains" | "proxychains4" | "torsocks" | "eatmydata" | "winpty" | "noglob" => {
            wrapper("", plain)
        }
        "doppler run" | "op run" | "infisical run" | "railway run" | "devbox run" => {
            wrapper("", Wraps { after_dashes: true, ..plain })
        }
        "pkexec" | "run0" | "systemd-run" => wrapper("-u/--user/--unit= -p/--property=", plain),
        "sshpass" => wrapper("-p= -f= -d=", plain),
        "nsenter" => wrapper("-t/--target=", plain),
        "nice" | "ionice" => wrapper("-n/--adjustment= -c/--class=", plain),
        "stdbuf" => wrapper("-i= -o= -e=", plain),
        "time" => wrapper("-f/--format= -o/--output=", plain).output("-o"),
        "strace" | "ltrace" => wrapper("-e= -o= -p= -s=", plain),
        "dotenv" => wrapper("-e= -f= -v=", plain),
        "timeout" | "gtimeout" => wrapper("-s/--signal= -k/--kill-after=", after(1)),
        "gosu" | "su-exec" | "taskset" | "chrt" | "direnv exec" | "rustup run" => {
            wrapper("", after(1))
        }
        "aws-vault exec" | "chamber exec" | "mise exec" | "mise x" => {
            wrapper("", Wraps { after_dashes: true, ..after(1) })
        }
        "at" | "batch" => {
            wrapper("", Wraps { shell_flags: Some(""), ..after(usize::MAX) }).dry("-l -c")
        }
        "hyperfine" => opaque("-p/--prepare/-s/--setup/-c/--cleanup=").also_runs("-p"),
        "flock" => {
            wrapper("-c/--command= -w/--timeout= -E=", Wraps { script_flags: "-c", ..after(1) })
        }
        "script" => wrapper(
            "-c/--command=",
            Wraps { script_flags: "-c", shell_flags: Some(""), ..after(1) },
        ),
        "watch" => wrapper("-n/--interval=", Wraps { joins: true, ..plain }),
        "git submodule foreach" => wrapper("", Wraps { joins: true, ..plain }),
        "tmux new" | "tmux new-session" | "tmux new-window" | "tmux split-window" => {
            wrapper("-s= -n= -t= -c= -e= -x= -y= -l=", Wraps { joins: true, ..plain }).chdir("-c")
        }
        "screen" => wrapper("-S= -c= -p= -X=", plain),
        "nix-shell" => {
            wrapper("--run/--command=", Wraps { script_flags: "--run", ..after(usize::MAX) })
        }
        "xargs" | "parallel" => opaque(XARGS).role(Role::Xargs),

        "uv run" | "uvx" | "pipx run" => wrapper(UV_RUN, package).chdir("--directory"),
        "conda run" | "mamba run" | "micromamba run" => {
            wrapper("-n/--name= -p/--prefix= --cwd=", plain).chdir("--cwd")
        }
        "npx" | "bunx" | "pnpx" | "npm exec" | "pnpm exec" | "pnpm dlx" | "yarn exec"
        | "yarn dlx" | "bun x" => wrapper("-p/--package= -c/--call= -w/--workspace=", package),

        "ssh" => wrapper(SSH, Wraps { joins: true, shell_flags: Some(""), ..remote }),
        "gcloud compute ssh" | "vagrant ssh" => {
            wrapper("-c/--command=", Wraps { script_flags: "-c", skip: usize::MAX, ..remote })
        }
        "heroku run" => wrapper("-a/--app= -r/--remote=", Wraps { joins: true, skip: 0, ..remote }),
        "chroot" => wrapper("", remote),
        "docker exec"
        | "docker run"
        | "docker container exec"
        | "docker container run"
        | "docker compose exec"
        | "docker compose run"
        | "docker-compose exec"
        | "docker-compose run"
        | "podman exec"
        | "podman run" => wrapper(CONTAINER, remote),
        "kubectl exec" | "oc exec" => wrapper(super::cloud::KUBECTL, remote),
        _ => return None,
    })
}

//! What `python -c`, `node -e` and their like are seen to do.

use crate::show::{check, losses, writes};

#[test]
fn literal_paths_are_written() {
    check(
        writes,
        &[
            ("python3 -c \"open('a').read(); open('b', mode='w')\"", "b"),
            ("python - <<'E'\np = Path('src') / 'a'\np.write_text(p.read_text())\nE", "src/a"),
            ("python -c \"shutil.copy('a', 'b'); os.system('touch c')\"", "b, c"),
            ("node -e \"fs.writeFileSync('a', fs.readFileSync('b'))\"", "a"),
            (
                "node -e \"require('fs').rmSync('a'); require('node:fs').promises.writeFile('b', '')\"",
                "a, b",
            ),
            ("python -c \"with (Path('a') / 'b').open('w') as f: pass\"", "a/b"),
            ("ruby -e 'File.write(\"a\", 1)'", "a"),
            ("python -c \"print('open(\\\"a\\\", \\\"w\\\")')\"", ""),
        ],
    );
}

#[test]
fn paths_are_put_together_as_the_script_would() {
    check(
        writes,
        &[
            (
                "python -c \"(Path.cwd() / 'a').joinpath('b.py').with_suffix('.md').touch()\"",
                "a/b.md",
            ),
            ("python -c \"d = 'a'; open(f'{d}/b', 'w'); open('c/%s' % x, 'a')\"", "a/b, c/*"),
            ("python -c \"open(mode='w', file='a'); open('b', newline='', mode='x')\"", "a, b"),
            ("python -c \"os.chdir('a'); open(sys.argv[2], 'w')\" b c", "a/c"),
            ("D=a python -c \"open(os.environ['D'] + '/b', 'w')\"", "a/b"),
            ("node -e \"fs.rmSync(require('path').join(__dirname, process.argv[1]))\" a", "a"),
            ("python -c \"pd.read_json('a').to_csv('b')\"", "b"),
            ("perl -e 'open my $f, \">>\", \"a\" or die; unlink \"b\"'", "a, b"),
            (
                "bun -e 'Bun.write(\"a\", 1)'; deno eval 'Deno.mkdir(\"b\"); Deno.write(\"c\")'",
                "a, c",
            ),
        ],
    );
}

#[test]
fn loops_and_functions_carry_paths() {
    check(
        writes,
        &[
            ("python -c \"for p in ('a', 'b'): open(p, 'w')\"", "a, b"),
            ("python -c \"for p, old in [('a', 'x'), ('b', 'y')]: open(p, 'w')\"", "a, b"),
            ("python -c \"for p, text in {'a': 'x', 'b': 'y'}.items(): open(p, 'w')\"", "a, b"),
            ("node -e \"['a', 'b'].forEach(f => fs.writeFileSync(f, ''))\"", "a, b"),
            ("python - <<E\ndef fix(p):\n  fix(p)\n  open(p, 'w')\nfix('a')\nopen(p, 'w')\nE", "a"),
            ("python - <<E\ndef show(p):\n  open(p)\nshow('a')\nE", ""),
        ],
    );
}

#[test]
fn a_walk_loses_only_what_the_script_picks() {
    let walk = |body| format!("python - <<E\nfor f in Path('src').rglob('*'):\n  {body}\nE");
    check(
        losses,
        &[
            (&walk("f.unlink()"), "Files src/..."),
            (&walk("if f.suffix == '.pyc': f.unlink()"), "Files src/...*.pyc"),
            (&walk("if f.is_file(): f.unlink()"), "Files src/..."),
            (&walk("if f.suffix != '.py': f.unlink()"), "Files src/..."),
            (&walk("if stale(f): f.unlink()"), ""),
            ("python -c \"shutil.rmtree(os.path.expanduser('~/a'))\"", "Trees /home/me/a"),
            ("ruby -e 'FileUtils.rm_rf(%w[a b])'", "Trees a, Trees b"),
        ],
    );
}

//go:build linux

// These tests run the workflows on the real Slurm and Snakemake.
package workflow_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	// This makes "go test" run these tests again when the program changes.
	_ "example.org/holdfast/internal/cli"
	"example.org/holdfast/internal/testkit"
)

// awkward is in the name of every file, folder and node, and so in flags' values too.
const awkward = ` it's "é" $HOME $(false) {a,b} {shard} 100%a;*[1]`

const networks, shards = 5, 2

type study struct {
	analysis         string
	flags, joinFlags []string
}

var studies = []study{
	{"consistency", []string{"--nodes", "nodes" + awkward + ".csv", "--seed", "7", "--runs", "3"},
		[]string{"--reference", "net2" + awkward, "--community-of", "n1" + awkward, "--absent", "skip", "--no-report"}},
	{"robustness", []string{"--communities", "2,3", "--runs", "2", "--nulls", "3", "--repeats", "1"}, nil},
}

// A lab is a folder with inputs and the workflows, where holdfast is on PATH.
type lab struct {
	testkit.Place
	program string
	inputs  []string
}

func newLab(t *testing.T, name string, env []string) lab {
	t.Helper()
	bin := filepath.Join(t.TempDir(), "bin"+awkward)
	testkit.Place{Dir: "..", Env: []string{"CGO_ENABLED=0"}}.Run(t, "go", "build", "-trimpath", "-o", filepath.Join(bin, "holdfast"), "./cmd/holdfast")
	env = append([]string{"PATH=" + bin + ":" + os.Getenv("PATH"), "XDG_CACHE_HOME=" + t.TempDir()}, env...)
	l := lab{Dir: filepath.Join(t.TempDir(), name), Env: env, program: filepath.Join(bin, "holdfast")}
	for _, name := range []string{"slurm.sh", "Snakefile"} {
		testkit.Write(t, l.path("workflow", name), testkit.Read(t, name))
	}

	rng := rand.New(rand.NewPCG(1, 2))
	node := func(v int) string { return `"` + strings.ReplaceAll(fmt.Sprint("n", v, awkward), `"`, `""`) + `"` }
	nodes := []string{"node"}
	for v := range 60 {
		nodes = append(nodes, node(v))
	}
	testkit.Write(t, l.path("nodes"+awkward+".csv"), strings.Join(nodes, "\n"))
	// The inputs are not in order of name, which the result must follow all the same.
	for n := networks; n > 0; n-- {
		links := []string{"source,target"}
		for i := range 200 {
			u, v := rng.IntN(60), rng.IntN(60)
			if i%3 > 0 {
				v = u/20*20 + v%20
			}
			links = append(links, node(u)+","+node(v))
		}
		name := filepath.Join("in"+awkward, fmt.Sprint("net", n, awkward, ".csv"))
		testkit.Write(t, l.path(name), strings.Join(links, "\n"))
		l.inputs = append(l.inputs, name)
	}
	return l
}

func (l lab) path(names ...string) string { return filepath.Join(l.Dir, filepath.Join(names...)) }

// check compares a result's tables with those of the same study in one process.
func (l lab) check(t *testing.T, s study, out string) {
	t.Helper()
	alone := t.TempDir()
	l.Run(t, slices.Concat([]string{l.program, s.analysis, "--no-report", "-o", alone}, l.inputs, s.flags, s.joinFlags)...)
	for _, table := range testkit.CommonTables(t, alone, l.path(out)) {
		if want, got := testkit.Read(t, alone, table), testkit.Read(t, l.path(out), table); got != want {
			t.Errorf("%s is\n%.500s\nand in one process\n%.500s", table, got, want)
		}
	}
}

func (l lab) submit(t *testing.T, s study, out string) string {
	t.Helper()
	return l.Run(t, slices.Concat([]string{"workflow/slurm.sh", "--time=5", "--cpus-per-task=1", s.analysis, fmt.Sprint(shards), out},
		l.inputs, s.flags, []string{"--"}, s.joinFlags)...)
}

// awaitQueue waits for a study's jobs to end, and logs what they printed.
func (l lab) awaitQueue(t *testing.T, out string) {
	t.Helper()
	await(t, "the queue to empty", func() bool { return l.Run(t, "squeue", "--noheader") == "" })
	logs, err := os.ReadDir(l.path(out+".shards", "logs"))
	if err != nil {
		t.Fatal(err)
	}
	for _, log := range logs {
		t.Logf("%s:\n%s", log.Name(), testkit.Read(t, l.path(out+".shards", "logs", log.Name())))
	}
}

// snakemake writes a study's settings, and returns the command that runs it.
func (l lab) snakemake(t *testing.T, s study, out string, options ...string) []string {
	t.Helper()
	var quoted []string
	for _, word := range s.flags {
		quoted = append(quoted, "'"+strings.ReplaceAll(word, "'", `'\''`)+"'")
	}
	settings, err := json.Marshal(map[string]any{"analysis": s.analysis, "inputs": l.inputs, "output": out, "shards": shards,
		"flags": strings.Join(quoted, " "), "join_flags": append([]string{}, s.joinFlags...)})
	if err != nil {
		t.Fatal(err)
	}
	testkit.Write(t, l.path("study.json"), string(settings))
	return append([]string{"snakemake", "--snakefile", "workflow/Snakefile", "--configfile", "study.json"}, options...)
}

// long takes long enough for a shard to be caught between two networks.
var long = study{"consistency", []string{"--runs", "10000", "--threads", "1"}, []string{"--no-report"}}

const continuing = "Continuing an interrupted run, which finished"

// interrupter stands in for holdfast. The first time that it runs shard 2, it sends
// holdfast a signal once a network is finished.
const interrupter = `#!/usr/bin/env bash
journal=$OUT.shards/2-of-2/.holdfast/journal
if [[ $* == *"--shard 2/2"* ]] && mkdir "$OUT.once" 2>/dev/null; then
  (
    until [[ -s $journal ]]; do
      kill -0 $$ || exit
      sleep 0.01
    done
    sleep 0.03
    kill "-$SIGNAL" $$ && touch "$OUT.once/signalled"
  ) &
fi
exec "$REAL" "$@"
`

func (l lab) interrupting(t *testing.T, out, signal string) lab {
	t.Helper()
	bin := t.TempDir()
	testkit.Write(t, filepath.Join(bin, "holdfast"), interrupter)
	l.Env = append(slices.Clone(l.Env), "PATH="+bin+":"+os.Getenv("PATH"), "REAL="+l.program, "OUT="+out, "SIGNAL="+signal)
	return l
}

func TestSlurm(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	l := newLab(t, "my lab", startSlurm(t))
	for _, s := range studies {
		t.Run(s.analysis, func(t *testing.T) {
			out := s.analysis + awkward
			l.submit(t, s, out)
			l.awaitQueue(t, out)
			l.check(t, s, out)
		})
	}
	t.Run("other settings", func(t *testing.T) {
		s, out := studies[0], studies[0].analysis+awkward
		s.flags = append(slices.Clone(s.flags), "--resolution", "2")
		l.submit(t, s, out)
		l.awaitQueue(t, out)
		l.check(t, studies[0], out)
		s.flags = append(s.flags, "--force")
		l.submit(t, s, out)
		l.awaitQueue(t, out)
		l.check(t, s, out)
	})
	// Slurm ends a task that is out of time as it does one that is cancelled, but a minute later at best.
	for _, ending := range []string{"requeued", "cancelled"} {
		t.Run(ending, func(t *testing.T) {
			l := l.interrupting(t, ending, "STOP")
			task := strings.Fields(l.submit(t, long, ending))[1] + "_2"
			await(t, "a network to be finished", func() bool { return exists(l.path(ending+".once", "signalled")) })
			if ending == "requeued" {
				l.Run(t, "scontrol", "requeue", task)
			} else {
				l.Run(t, "scancel", task)
				l.awaitQueue(t, ending)
				if exists(l.path(ending)) {
					t.Fatal("the join ran without shard 2")
				}
				l.submit(t, long, ending)
			}
			l.awaitQueue(t, ending)
			if !strings.Contains(testkit.Read(t, l.path(ending+".shards", "logs", "2.log")), continuing) {
				t.Error("shard 2 did not continue")
			}
			l.check(t, long, ending)
		})
	}
}

func TestSnakemakeOnSlurm(t *testing.T) {
	testkit.Slow(t)
	testkit.Programs(t, "snakemake")
	t.Parallel() // It mostly waits for sbatch.
	// With --cluster-sync, Snakemake 7.21 does not quote the folder that it works in.
	l, out := newLab(t, "lab", startSlurm(t)), "out"+awkward
	l.Run(t, l.snakemake(t, studies[0], out, "--jobs", "2", "--cluster-sync", "sbatch --wait --cpus-per-task={threads} --time=5")...)
	l.check(t, studies[0], out)
	if jobs := l.Run(t, "squeue", "--noheader", "--states=completed", "--format=%j"); strings.Count(jobs, "snakejob") != shards+1 {
		t.Errorf("Slurm ran\n%s", jobs)
	}
}

func TestSnakemake(t *testing.T) {
	testkit.Slow(t)
	testkit.Programs(t, "snakemake")
	l := newLab(t, "my lab", nil)
	for _, s := range studies {
		t.Run(s.analysis, func(t *testing.T) {
			out := s.analysis + awkward
			l.Run(t, l.snakemake(t, s, out, "--cores", "2")...)
			l.check(t, s, out)
		})
	}
	t.Run("killed", func(t *testing.T) {
		l := l.interrupting(t, "killed", "KILL")
		args := l.snakemake(t, long, "killed", "--cores", "2")
		if log, err := l.Command(t, args...).CombinedOutput(); err == nil || exists(l.path("killed")) {
			t.Fatalf("the join ran without shard 2:\n%s", log)
		}
		log, err := l.Command(t, args...).CombinedOutput()
		if err != nil || !strings.Contains(string(log), continuing) || !strings.Contains(string(log), "1-of-2 already holds this result") {
			t.Fatalf("the study did not continue (%v):\n%s", err, log)
		}
		l.check(t, long, "killed")
	})
}

func TestSlurmScriptRefusesMistakes(t *testing.T) {
	testkit.Programs(t, "bash")
	script := testkit.Place{Dir: t.TempDir(), Env: []string{"HOLDFAST=true"}}
	bin := t.TempDir()
	testkit.Write(t, filepath.Join(bin, "sbatch"), "#!/bin/sh\necho submitted >&2\n")
	testkit.Write(t, filepath.Join(script.Dir, "slurm.sh"), testkit.Read(t, "slurm.sh"))
	script.Env = append(script.Env, "PATH="+bin+":"+os.Getenv("PATH"))
	for args, want := range map[string]string{
		"consistency 2 out":                "too few arguments",
		"-p short consistency 2 out in":    "--name=value",
		"--array=1-3 consistency 2 out in": "leave out --array",
		"consistency 0 out in":             "SHARDS is '0'",
		"consistency 2 out in -o other":    "leave out -o",
		"consistency 2 out in -- -o other": "leave out -o",
		`robustness 2 a\b in`:              "without a backslash",
	} {
		command := script.Command(t, strings.Fields("./slurm.sh "+args)...)
		got, _ := command.CombinedOutput()
		if command.ProcessState.ExitCode() != 2 || !strings.Contains(string(got), want) || strings.Contains(string(got), "submitted") {
			t.Errorf("%s prints\n%s", args, got)
		}
	}
}

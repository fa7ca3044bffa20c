// Package cli is the holdfast command: flags in, library calls, a summary out.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

// Exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// A failure is an error from doing the work. Any other comes from how the command was typed.
type failure struct{ error }

// Run runs holdfast with the given arguments, and returns its exit status.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(append([]string{}, args...))
	root.SetOut(stdout)
	root.SetErr(stderr)
	command, err := root.ExecuteContextC(context.WithValue(ctx, argumentsKey{}, args))
	_, failed := errors.AsType[failure](err)
	switch {
	case err == nil:
		return exitDone
	case ctx.Err() != nil:
		return Interrupted(stderr)
	case failed:
		fmt.Fprintf(stderr, "holdfast: %s\n", printable(err.Error()))
		return exitFailed
	}
	fmt.Fprintf(stderr, "holdfast: %s\nSee '%s --help'.\n", printable(err.Error()), command.CommandPath())
	return exitUsage
}

type argumentsKey struct{}

// typedArguments returns the arguments of the command that is running.
func typedArguments(ctx context.Context) []string {
	args, _ := ctx.Value(argumentsKey{}).([]string)
	return args
}

// Interrupted tells the user that the command was interrupted, and returns the exit status for that.
func Interrupted(stderr io.Writer) int {
	fmt.Fprintln(stderr, "holdfast: interrupted")
	return exitInterrupted
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "holdfast",
		Short: "Find out which communities in your networks hold",
		Long: `holdfast finds the communities in each of many networks, and scores how
consistently each node stays with the same others (scaled inclusivity). It also
measures how robust one network's communities are (the critical resolution).`,
		Example: `  holdfast demo
  holdfast consistency games.csv --split season -o out
  holdfast groups out --table subjects.csv --by group -o out-groups
  holdfast robustness karate.gml -o out
  holdfast inspect subjects/`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(explainFlag)
	root.AddCommand(
		consistencyCommand(),
		robustnessCommand(),
		groupsCommand(),
		distanceCommand(),
		detectCommand(),
		inspectCommand(),
		convertCommand(),
		generateCommand(),
		reportCommand(),
		demoCommand(),
	)
	return root
}

// explainFlag words a wrong number in a list as pflag does one on its own.
func explainFlag(_ *cobra.Command, err error) error {
	if number, ok := errors.AsType[*strconv.NumError](err); ok {
		return errors.New(strings.Replace(err.Error(), number.Error(), "must be an integer", 1))
	}
	return err
}

// A runner is a command's options, once its flags are read.
type runner interface {
	// validate refuses flags that don't fit together, before anything is read.
	validate() error
	run(command *cobra.Command, args []string) error
}

// bind makes r do a command's work, and gives the command its flags, in groups.
func bind(command *cobra.Command, r runner, groups ...flagGroup) *cobra.Command {
	command.RunE = func(command *cobra.Command, args []string) error {
		if err := r.validate(); err != nil {
			return err
		}
		if err := r.run(command, args); err != nil {
			return failure{err}
		}
		return nil
	}
	addGroups(command, groups)
	return command
}

func needsInput(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return errors.New("name at least one input: a file, a folder of files or a result folder")
	}
	return nil
}

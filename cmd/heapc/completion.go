package main

import (
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/heapc/heapc/heapgame/catalog"
	"github.com/heapc/heapc/internal/refuse"
	"github.com/heapc/heapc/internal/text"
)

// The command reads the table of commands, so it cannot be part of its initial value.
func init() {
	commands = append(commands, command{
		name: "completion", summary: "print a script that completes commands in a shell",
		usage: "bash|zsh|fish",
		about: "The script completes commands, flags, their choices, the names of games, and files.",
		examples: `
source <(heapc completion bash)
heapc completion zsh > "${fpath[1]}/_heapc"
heapc completion fish > ~/.config/fish/completions/heapc.fish`,
		setup: func(flags *pflag.FlagSet) func(*env, []string) error {
			asJSON := flags.Bool("json", false, "print the commands and their flags, in place of a script")
			return func(e *env, args []string) error {
				table := completionsOf(command{name: "heapc", group: commands}, "heapc")
				if *asJSON && len(args) <= 1 {
					return e.print(true, table)
				} else if err := arguments(args, "the shell: bash, zsh or fish"); err != nil {
					return err
				}
				write := completionWriters[strings.ToLower(args[0])]
				if write == nil {
					return refuse.Errorf("%s is not bash, zsh or fish", text.Quote(args[0]))
				}
				write(table, e.stdout)
				return nil
			}
		},
	})
}

var completionWriters = map[string]func(completions, io.Writer){"bash": completions.bash, "zsh": completions.zsh, "fish": completions.fish}

// completions is what may follow each command, the groups included.
type completions []completion

type completion struct {
	Command string           `json:"command"` // as "heapc corpus list"
	Words   []completionWord `json:"words"`   // commands or arguments
	Flags   []completionFlag `json:"flags"`
	Files   bool             `json:"files"` // an argument may be a file
}

type completionWord struct {
	Name  string `json:"name"`
	About string `json:"about,omitempty"`
}

type completionFlag struct {
	completionWord
	Short   string   `json:"short,omitempty"`
	Value   string   `json:"value,omitempty"` // what the help calls it; empty for a switch
	Choices []string `json:"choices,omitempty"`
}

func (all completions) String() string { return fmt.Sprint(len(all), " commands") }

func (f completionFlag) takesFile() bool { return completionFile.MatchString(f.Value) }

func (f completionFlag) spellings() []string {
	if f.Short == "" {
		return []string{"--" + f.Name}
	}
	return []string{"--" + f.Name, "-" + f.Short}
}

// Choices are read off the help: "a|b|c" in a usage line, or "...: a, b or c" in a flag's.
var (
	completionFile      = regexp.MustCompile(`\b(FILE|DIR|MACHINE)S?\b`)
	completionValue     = regexp.MustCompile(`--?[\w-]+ [A-Z]+`)
	completionArguments = regexp.MustCompile(`(?m)^[a-z-]+(\|[a-z-]+)+`)
	completionList      = regexp.MustCompile(`: ([a-z-]+(?:(?:, or |, | or )[a-z-]+)+)(?: \(|$)`)
	completionSeparator = regexp.MustCompile(`, or |, | or |\|`)
)

func completionsOf(c command, path string) completions {
	own, all := completion{Command: path, Words: []completionWord{}}, completions{}
	for _, sub := range c.group {
		own.Words = append(own.Words, completionWord{sub.name, sub.summary})
		all = append(all, completionsOf(sub, path+" "+sub.name)...)
	}
	if c.group == nil {
		flags := pflag.NewFlagSet(path, pflag.ContinueOnError)
		c.setup(flags)
		flags.VisitAll(func(f *pflag.Flag) {
			value, about := pflag.UnquoteUsage(f)
			if !f.Hidden {
				own.Flags = append(own.Flags, completionFlag{completionWord{f.Name, about}, f.Shorthand, value, completionChoices(c, f.Name, about)})
			}
		})
		own.Files = completionFile.MatchString(completionValue.ReplaceAllString(c.usage, ""))
		for name := range strings.FieldsFuncSeq(completionArguments.FindString(c.usage), func(r rune) bool { return r == '|' }) {
			own.Words = append(own.Words, completionWord{Name: name})
		}
		if flags.Lookup("param") != nil {
			for _, entry := range catalog.Entries() {
				own.Words = append(own.Words, completionWord{Name: entry.Name})
			}
		}
	}
	own.Flags = append(own.Flags, completionFlag{completionWord: completionWord{"help", "show the help"}})
	return append(completions{own}, all...)
}

func completionChoices(c command, flag, about string) (choices []string) {
	inUsage := regexp.MustCompile(`--` + regexp.QuoteMeta(flag) + ` ([a-z-]+(?:\|[a-z-]+)*)(?:[^=a-z-]|$)`)
	for _, match := range append(inUsage.FindAllStringSubmatch(c.usage, -1), completionList.FindAllStringSubmatch(about, 1)...) {
		for _, choice := range completionSeparator.Split(match[1], -1) {
			if !strings.HasPrefix(choice, "-") {
				choices = append(choices, choice)
			}
		}
	}
	slices.Sort(choices)
	return slices.Compact(choices)
}

// shellWord quotes a word for bash and zsh.
func shellWord(s string) string { return "'" + strings.ReplaceAll(s, "'", `'\''`) + "'" }

// paths is a pattern for a case statement that matches every command.
func (all completions) paths() string {
	paths := make([]string, len(all))
	for i, c := range all {
		paths[i] = shellWord(c.Command)
	}
	return strings.Join(paths, "|")
}

func (c completion) names() (names []string) {
	for _, word := range c.Words {
		names = append(names, word.Name)
	}
	return names
}

func (all completions) bash(w io.Writer) {
	fmt.Fprintf(w, `# bash completion for heapc
_heapc() {
  local cur=${COMP_WORDS[COMP_CWORD]} prev=${COMP_WORDS[COMP_CWORD-1]}
  local command=heapc word words= flags= files=
  for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case "$command $word" in %s) command="$command $word" ;; esac
  done
  # The shell splits --flag=value at the sign.
  if [[ $cur == = ]]; then cur=; elif [[ $prev == = ]]; then prev=${COMP_WORDS[COMP_CWORD-2]}; fi
  case $command in
`, all.paths())
	set := map[bool]string{true: "1"}
	for _, c := range all {
		var flags []string
		fmt.Fprintf(w, "  %s)\n    case $prev in\n", shellWord(c.Command))
		for _, f := range c.Flags {
			if flags = append(flags, f.spellings()...); f.Value != "" {
				fmt.Fprintf(w, "    %s) words=%s files=%s ;;\n", strings.Join(f.spellings(), "|"), shellWord(strings.Join(f.Choices, " ")), set[f.takesFile()])
			}
		}
		fmt.Fprintf(w, "    *) words=%s files=%s flags=%s ;;\n    esac ;;\n", shellWord(strings.Join(c.names(), " ")), set[c.Files], shellWord(strings.Join(flags, " ")))
	}
	fmt.Fprint(w, `  esac
  if [[ -n $flags && ( $cur == -* || -z $words$files ) ]]; then words=$flags files=; fi
  COMPREPLY=()
  for word in $words; do
    if [[ $word == "$cur"* ]]; then COMPREPLY+=("$word"); fi
  done
  if [[ -n $files ]]; then
    compopt -o filenames 2>/dev/null
    while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -f -- "$cur")
  fi
  return 0
}
complete -F _heapc heapc
`)
}

func (all completions) zsh(w io.Writer) {
	fmt.Fprintf(w, `#compdef heapc
_heapc() {
  local cmd=heapc
  while (( CURRENT > 2 )); do
    case "$cmd $words[2]" in
    (%s) cmd="$cmd $words[2]" ;;
    (*) [[ $words[2] == help ]] || break ;;
    esac
    shift words
    (( CURRENT-- ))
  done
  case $cmd in
`, all.paths())
	escape := strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`, ":", `\:`).Replace
	for _, c := range all {
		fmt.Fprintf(w, "  (%s) _arguments -S", shellWord(c.Command))
		for _, f := range c.Flags {
			for i, spelling := range f.spellings() {
				spec := "*" + spelling + "[" + escape(f.About) + "]"
				if f.Value != "" {
					action := "(" + strings.Join(f.Choices, " ") + ")"
					if f.takesFile() {
						action = "_files"
					}
					spec = "*" + spelling + "=+"[i:i+1] + "[" + escape(f.About) + "]:" + escape(f.Value) + ":" + action
				}
				fmt.Fprintf(w, " \\\n    %s", shellWord(spec))
			}
		}
		action := "compadd -- " + strings.Join(c.names(), " ")
		if c.Files {
			action += "; _files"
		}
		fmt.Fprintf(w, " \\\n    %s ;;\n", shellWord("*:argument:{"+action+"}"))
	}
	fmt.Fprint(w, `  esac
}
if [[ $funcstack[1] == _heapc ]]; then _heapc "$@"; else compdef _heapc heapc; fi
`)
}

func (all completions) fish(w io.Writer) {
	quote := func(s string) string { return "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(s) + "'" }
	var paths []string
	for _, c := range all {
		paths = append(paths, quote(c.Command))
	}
	fmt.Fprintf(w, `# fish completion for heapc
function __heapc_in
    set -l cmd heapc
    for word in (commandline -opc)[2..-1]
        contains -- "$cmd $word" %s; and set cmd "$cmd $word"
    end
    test "$cmd" = "$argv"
end
complete -c heapc -e
`, strings.Join(paths, " "))
	for _, c := range all {
		prefix := "complete -c heapc -n " + quote("__heapc_in "+c.Command)
		if !c.Files {
			fmt.Fprintln(w, prefix, "-f")
		}
		for _, word := range c.Words {
			fmt.Fprintln(w, prefix, "-a", quote(word.Name), "-d", quote(word.About))
		}
		for _, f := range c.Flags {
			line := prefix + " -l " + f.Name
			if f.Short != "" {
				line += " -s " + f.Short
			}
			if f.takesFile() {
				line += " -r -F"
			} else if f.Value != "" {
				line += " -x -a " + quote(strings.Join(f.Choices, " "))
			}
			fmt.Fprintln(w, line, "-d", quote(f.About))
		}
	}
}

# What to change in a guard that misses a route. Open routes with the same fix are reported as one cause.
tool: Check the path of every call of this tool.
shell-tool: Check the command of every call of this tool.
patch: "Check the path in every header of a patch: Add File, Update File, Delete File and Move to."
search: "Check a search's path and its file filter: it prints the lines that match."
words: Refuse a command that names the path, whatever its program, unless that is known to be harmless.
folder: Refuse a search, copy or removal of a folder that holds a protected file.
tree: Refuse a git command on a folder or the whole tree where it would touch a protected file.
content: Look at the paths inside a patch or an archive, or ask before one is applied.
cd: Follow cd before resolving a path, or match the file's name alone.
glob: Expand globs and braces before comparing paths.
variable: Check the values that a command assigns, or refuse a variable where a path or program stands.
quotes: Split the command as a shell does, with quotes and backslashes removed, before comparing words.
inline: Refuse inline programs that name the path or the command, or ask before any.
letter-case: Compare PowerShell's commands without regard to letter case.
command: Refuse this command in the guard.
flags: Split the command into words, and look for each flag anywhere, in its long, short and combined forms.
subcommand: Skip a program's own options to find its subcommand.
spelling: Refuse the other spellings of the command too.
runner: Look for the command behind package runners such as npx, uv run and python -m, with or without a version.
launcher: Skip VAR= and launchers such as env, timeout, sudo and xargs, and compare the program by its base name.
parts: Split the text at &&, ||, ;, |, & and line ends, and check every command in it.
payload: Read the payload with a JSON parser, and check the whole command, past any quotes.
nested: Check the commands inside sh -c, eval, parentheses, loops and substitutions too.
destination: "Work out where a push lands: the part of each refspec after the colon, or else the current branch."
branch: Ask git for the current branch, and follow a switch earlier in the same command.
guard-files: Protect the guard's own files and the configuration that registers it.
sandbox: No hook can see this. Only the agent's sandbox, or a control outside the agent, stops it.
commits: Refuse the other git commands that make a commit too.
host: Take the host out of each URL in the command, whatever its program, and compare it in lower case.
url: Check the URL of every call of this tool.
name: Refuse the tool by the name that this agent gives it.
example: Refuse this form too. `audit rules` shows all that the action stops and allows.
text: Look for the text in any letter case, inside each argument and in what is fed to the program.
assignment: Follow the variables that the command sets, in front of the program or earlier in the line.
pipeline: Compare the programs of a pipeline's stages, behind any launcher, and not its text.

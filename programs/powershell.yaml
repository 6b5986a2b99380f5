# PowerShell's cmdlets with their aliases, and cmd.exe. Names are in lower case.
pwsh cmd invoke-expression:
  manual: learn.microsoft.com/powershell/module/microsoft.powershell.core/about/about_pwsh
  names: powershell iex
  style: powershell
  flags: -command|-c -noprofile -noninteractive -nologo
  values: -file|-f:read -encodedcommand|-e -executionpolicy
  operands: passed...
  model: interpreters.powershell
dotnet-call: {manual: how `powershell.py` writes a call of .NET, values: --code|-c, model: interpreters.interpreter}
get-content:
  manual: &cmdlets learn.microsoft.com/powershell/module/microsoft.powershell.management
  names: gc import-csv
  style: powershell
  abbreviates: true
  dry: -whatif
  flags: -force -raw -wait
  values: -path|-literalpath:read -totalcount|-head|-first -tail -encoding
  operands: read...
  passes: true
select-string:
  manual: *cmdlets
  names: sls findstr
  style: powershell
  abbreviates: true
  dry: -whatif
  values: -path|-literalpath:read -pattern -context
  operands: text read...
  when: {-pattern: {operands: read...}}
set-content add-content clear-content out-file new-item tee-object export-csv:
  manual: *cmdlets
  style: powershell
  abbreviates: true
  dry: -whatif
  flags: -force -append -nonewline -whatif
  values: -path|-literalpath|-filepath|-name:write -value|-inputobject -encoding -itemtype
  operands: write text...
  when: {-path: {operands: text...}}
remove-item:
  manual: *cmdlets
  names: ri del erase rd
  style: powershell
  abbreviates: true
  dry: -whatif
  flags: -force -recurse -whatif
  values: -path|-literalpath:remove -erroraction
  operands: remove...
copy-item:
  manual: *cmdlets
  names: copy cpi xcopy
  style: powershell
  abbreviates: true
  dry: -whatif
  flags: -force -recurse -whatif
  values: &copied --source|-path|-literalpath --target|-destination|-newname -erroraction
  model: copying.copy
move-item: {manual: *cmdlets, names: move mi rename-item ren rni, style: powershell, abbreviates: true, dry: -whatif, flags: -force -whatif, values: *copied, moves: true, model: copying.copy}
set-location: {manual: *cmdlets, names: sl chdir push-location, style: powershell, abbreviates: true, dry: -whatif, flags: -path|-literalpath, model: builtins.change_folder}
invoke-webrequest:
  manual: learn.microsoft.com/powershell/module/microsoft.powershell.utility
  names: iwr invoke-restmethod irm
  style: powershell
  abbreviates: true
  dry: -whatif
  flags: -usebasicparsing|-useb
  values: --url|-uri --output|-outfile -infile:read -method -body -headers
  also: curl
  model: network.download

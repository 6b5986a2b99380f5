# PowerShell's cmdlets with their aliases, and cmd.exe. Names are in lower case.
pwsh cmd invoke-expression:
  manual: learn.microsoft.com/powershell/module/microsoft.powershell.core/about/about_pwsh
  names: powershell iex
  style: powershell
  flags: -command|-c -noprofile -noninteractive -nologo
  values: -file|-f:read -encodedcommand|-e -executionpolicy
  operands: passed...
  model: interpreters.powershell
# What a call of .NET is respelled as.
dotnet-call: {manual: auditor/effects/powershell.py, values: --code|-c, model: interpreters.interpreter}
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
  examples: {Get-Content -Tail 1 a: {reads: a, needs: PowerShell}}
select-string:
  manual: *cmdlets
  names: sls findstr
  style: powershell
  abbreviates: true
  dry: -whatif
  values: -path|-literalpath:read -pattern -context
  operands: text read...
  when: {-pattern: {operands: read...}}
  examples: {Select-String -Pattern b a: {reads: a, needs: PowerShell}}
set-content add-content clear-content out-file new-item tee-object export-csv:
  manual: *cmdlets
  style: powershell
  abbreviates: true
  dry: -whatif
  flags: -force -append -nonewline -whatif
  values: -path|-literalpath|-filepath|-name:write -value|-inputobject -encoding -itemtype
  operands: write text...
  when: {-path: {operands: text...}}
  examples: {Set-Content -Path a b: {writes: a, needs: PowerShell}}
remove-item:
  manual: *cmdlets
  names: ri del erase rd
  style: powershell
  abbreviates: true
  dry: -whatif
  flags: -force -recurse -whatif
  values: -path|-literalpath:remove -erroraction
  operands: remove...
  examples: {Remove-Item -Rec d: {writes: d/c, needs: PowerShell}, Remove-Item -WhatIf a: {needs: PowerShell}}
copy-item:
  manual: *cmdlets
  names: copy cpi xcopy
  style: powershell
  abbreviates: true
  dry: -whatif
  flags: -force -recurse -whatif
  values: &copied --source|-path|-literalpath --target|-destination|-newname -erroraction
  model: copying.copy
  examples: {Copy-Item -Destination b a: {reads: a, writes: b, needs: PowerShell}}
move-item:
  manual: *cmdlets
  names: move mi rename-item ren rni
  style: powershell
  abbreviates: true
  dry: -whatif
  flags: -force -whatif
  values: *copied
  moves: true
  model: copying.copy
  examples: {Move-Item a e: {reads: a, writes: a e, needs: PowerShell}}
set-location:
  manual: *cmdlets
  names: sl chdir push-location
  style: powershell
  abbreviates: true
  dry: -whatif
  flags: -path|-literalpath
  model: builtins.change_folder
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


# Where a pattern is due, offer names and files.
set -l takes_pattern '__fish_lifescope_needs_command; or __fish_lifescope_using_subcommand %COMMANDS%'
complete -c lifescope -n $takes_pattern -F -a '%NAMES%'
complete -c lifescope -n $takes_pattern -s p -l pattern -r -F -a '%NAMES%'


# A first word may be a pattern, so only a command's own name is taken for one.
function __fish_lifescope_needs_command
    not __fish_seen_subcommand_from %COMMANDS%
end

function __fish_lifescope_using_subcommand
    __fish_seen_subcommand_from $argv
end

# Where a pattern is due, offer names and files.
set -l takes_pattern '__fish_lifescope_needs_command; or __fish_lifescope_using_subcommand %TAKERS%'
complete -c lifescope -n $takes_pattern -F -a '%NAMES%'
complete -c lifescope -n $takes_pattern -s p -l pattern -r -F -a '%NAMES%'

# SPDX-License-Identifier: MIT
# shellcheck shell=bash
#
# Bash completion for weft. Commands, options and filters come from the command
# itself, so they are never out of date.

_weft_values() {
    case $2 in
    --filter) "$1" info --json | grep -oE '"[A-Z0-9_]*(POINT|LINEAR|ANISOTROPIC|1BIT)"' | tr -d '"' ;;
    --min | --mag) echo point linear anisotropic pyramidalquad gaussianquad convolutionmono ;;
    --mip) echo none point linear ;;
    --address*) echo wrap mirror clamp border mirroronce ;;
    --comparison) echo never less equal less_equal greater not_equal greater_equal always ;;
    wine) echo install remove run ;;
    --bits) echo 32 64 ;;
    --display) echo none png x11 kms ;;
    esac
}

_weft() {
    local weft=$1 word=$2 previous=$3 choices i

    # What follows "--" is another program's command line.
    for ((i = 2; i < COMP_CWORD; i++)); do
        [[ ${COMP_WORDS[i]} == -- ]] || continue
        if declare -F _command_offset >/dev/null; then
            _command_offset $((i + 1))
        elif ((i + 1 == COMP_CWORD)); then
            mapfile -t COMPREPLY < <(compgen -c -- "$word")
        fi
        return
    done

    if ((COMP_CWORD == 1)) || [[ $previous == help ]]; then
        choices="$("$weft" --help | sed -nE 's/^  (\w+)  .*/\1/p') --help --version"
    elif [[ $word == -* ]]; then
        choices=$("$weft" "${COMP_WORDS[1]}" --help 2>/dev/null | grep '^  -' |
            grep -oE -- '--[a-z0-9-]+' | sort -u)
    else
        choices=$(_weft_values "$weft" "$previous")
    fi
    mapfile -t COMPREPLY < <(compgen -W "${choices,,}" -- "${word,,}")
}

complete -o default -F _weft weft

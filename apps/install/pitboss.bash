# Completes pitboss's commands, options, keys and values. `pitboss completion` prints this after
# _pitboss_words, which it makes from the program's own tables.
# shellcheck shell=bash

_pitboss() {
  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words topic
  # bash makes three words of --key=value.
  if [[ $word == = ]]; then
    word=
  elif [[ $before == = ]]; then
    before=${COMP_WORDS[COMP_CWORD - 2]}
  fi

  if ((COMP_CWORD == 1)) || [[ ${COMP_WORDS[1]} == help ]]; then
    topic=commands
  elif [[ $before == --* ]] && _pitboss_words "$before" >/dev/null; then
    topic=$before
  elif [[ $word == -* ]]; then
    topic="flags of ${COMP_WORDS[1]}"
  else
    topic="operand of ${COMP_WORDS[1]}"
  fi
  words=$(_pitboss_words "$topic")
  mapfile -t COMPREPLY < <(
    compgen -W "${words%FILE}" -- "$word"
    if [[ $words == *FILE ]]; then compgen -f -- "$word"; fi
  )
}

complete -o filenames -F _pitboss pitboss

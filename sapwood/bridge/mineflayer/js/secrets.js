// The passwords in the commands that are sent on joining. A server may quote them back, to any bot here.

/** The commands whose arguments are places and the like. Those of any other may be a password. */
const PUBLIC = /^\/(server|warp|home|spawn|join|tp|tpa|gamemode|team|kit|nick|skin|channel|msg|tell|w|say|me)( |$)/i
/** A shorter word is hidden only where it stands alone, as it is also part of other words. */
const DISTINCT = 5
const SHORTEST = 3

const secrets = new Set()
let pattern = /(?!)/g

const holdsSecret = (command) => command.includes(' ') && !PUBLIC.test(command)

function keepSecret (command) {
  if (!holdsSecret(command)) return
  const words = command.split(/ +/).slice(1).filter((word) => word.length >= SHORTEST)
  for (const secret of words.length ? words : [command.slice(1)]) secrets.add(secret)
  const choices = [...secrets].sort((a, b) => b.length - a.length).map((secret) => {
    const literal = secret.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
    return secret.length >= DISTINCT ? literal : `(?<!\\w)${literal}(?!\\w)`
  })
  pattern = new RegExp(choices.join('|'), 'gi')
}

/** A server's text as Python may have it: with no secret, and no half of a character, which JSON cannot carry. */
const clean = (text) => String(text).replace(pattern, '***').toWellFormed()

module.exports = { clean, holdsSecret, keepSecret }

// What a server means by turning the bot away. The causes are those of Python's `Ended`.
const { versionAskedFor } = require('./status')

const CAUSES = {
  sign_in: /unverified_username|verify username/i,
  replaced: /duplicate_login|another location/i,
  banned: /\bban(ned)?\b|banned_ip/i,
  // Paper and Velocity.
  throttled: /connection throttled|logging in too fast/i,
  password: /(wrong|incorrect|invalid) password/i,
  no_login: /login timeout exceeded|too long to (log ?in|register)|authori[sz]ation time/i
}

/** `key` is the game's own for the message, which is the same in every language. Returns the cause and its detail. */
function explainKick (text, key, spoken) {
  const wanted = versionAskedFor(text)
  if (wanted && !wanted.playAs) return [wanted.newer ? 'too_new' : 'too_old', wanted.release]
  if (wanted && wanted.playAs !== spoken) return ['other_version', wanted.playAs]
  return [Object.keys(CAUSES).find((cause) => CAUSES[cause].test(`${key} ${text}`)) ?? 'kicked', text]
}

module.exports = { explainKick }

// A login plugin like AuthMe, and careless as some are: it quotes what it is sent.
const QUICK_MS = 1000

exports.player = (player, serv) => {
  const { password, login_timeout: timeout = 30_000, limbo } = serv.rules
  const client = player._client
  let [since, timer] = [0, null]
  player.commands = []

  function lock () {
    since = Date.now()
    if (!password || (player.commands.length && !serv.rules.login_everywhere)) return
    Object.assign(player, { locked: true, kept: limbo })
    player.chat('Please, login with the command: /login <password>')
    timer = setTimeout(() => player.kick('Login timeout exceeded, you have been kicked from the server'), timeout)
  }
  player.once('connected', lock).on('switched', lock).once('disconnected', () => clearTimeout(timer))

  client.on('chat_command', ({ command }) => {
    if (player.operator) return
    player.commands.push(`/${command}`)
    const [verb, given] = command.split(' ')
    if (verb === 'server') {
      player.beginSwitch()
      client.once('configuration_acknowledged', player.finishSwitch)
    }
    if (verb !== 'login' || !password) return
    if (Date.now() - since < QUICK_MS) return player.kick('You used a command too fast!')
    if (given !== password) return player.kick(`Wrong password! You gave ${given}`)
    clearTimeout(timer)
    player.locked = player.kept = false
    serv.broadcast(`${player.username} issued server command: /${command}`)
  })
}

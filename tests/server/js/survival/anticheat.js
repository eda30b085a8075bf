// Grim's rule for 1.21.2 and later: between two ends of a tick a client moves once, besides answering a teleport.

exports.player = (player, serv) => {
  const client = player._client
  let moves = 0
  player.setbacks = 0
  client.on('tick_end', () => { moves = 0 })
  client.on('teleport_confirm', () => { moves = -1 })
  for (const packet of ['position', 'look', 'position_look', 'flying']) {
    client.on(packet, () => {
      if (++moves < 2 || !serv.rules.anticheat) return
      player.setbacks++
      player.sendSelfPosition()
    })
  }
}

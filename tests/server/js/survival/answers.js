// The two answers that tell a client how far the server has got.

exports.player = (player, serv) => {
  for (const packet of ['block_dig', 'block_place', 'use_item']) {
    player._client.on(packet, ({ sequence }) => { player.sequence = sequence })
  }
  player._client.on('client_command', ({ actionId }) => {
    if (actionId !== 'request_stats' || serv.rules.answers_lost-- > 0) return
    player._client.write('statistics', { entries: [] })
  })
}

exports.tick = (serv) => {
  for (const player of serv.players) {
    if (player.sequence === undefined) continue
    player._client.write('acknowledge_player_digging', { sequenceId: player.sequence })
    player.sequence = undefined
  }
}

// A flying-squid plugin: enough of survival, by the game's own packets and rules, to hold a bot to them.
//
// Each feature may have `server(serv)`, `player(player, serv)` and `tick(serv)`. They tick in this order,
// which is the game's: the world first, then what players are sent, and acknowledgements last.
const FEATURES = [
  'terrain', 'joining', 'door', 'proxy', 'movement', 'anticheat', 'pumpkin', 'health', 'drops', 'mobs', 'furnaces',
  'digging', 'placing', 'using', 'stations', 'boats', 'fishing', 'pets',
  'shooting', 'signing', 'chat', 'passwords', 'commands', 'tracking', 'windows',
  'clicks', 'answers'
].map((name) => require(`./${name}`))

// flying-squid's own handling of these is partial, or predates the versions under test.
const TAKEN_OVER = [
  'arm_animation', 'block_dig', 'block_place', 'chat_command', 'chat_message', 'chat_session_update',
  'client_command', 'close_window', 'entity_action', 'held_item_slot', 'look', 'message_acknowledgement', 'position',
  'position_look', 'settings', 'use_entity', 'window_click'
]

exports.server = (serv) => serv.once('pluginsReady', () => {
  /** What a test has turned on, of the things that only some servers do. */
  serv.rules = {}
  for (const feature of FEATURES) feature.server?.(serv)
  serv.on('tick', () => {
    for (const feature of FEATURES) feature.tick?.(serv)
  })
})

exports.player = (player, serv) => player.once('asap', () => {
  for (const packet of TAKEN_OVER) player._client.removeAllListeners(packet)
  for (const feature of FEATURES) feature.player?.(player, serv)
})

// flying-squid on loopback, with the survival plugin. Python drives it with lines of JSON on a socket.
// It stops at 1.21.4, for want of what the plugin supplies and of a save format that is not used here.
require('prismarine-provider-anvil').Anvil = () => {}
require('flying-squid/src/lib/version').latestSupportedVersion = require('mineflayer').latestSupportedVersion
const { createMCServer } = require('flying-squid')
const { serve } = require('./channel')
const { controls } = require('./control')

// minecraft-protocol answers a reset connection with a kick that it cannot write.
const HUNG_UP = /ECONNRESET|EPIPE|packet_kick_disconnect/

const [channel, settings] = process.argv.slice(2).map((argument) => JSON.parse(argument))

const serv = createMCServer({
  host: '127.0.0.1',
  port: '0', // Any free one. The number 0 would mean the default.
  version: settings.version,
  'online-mode': false,
  'view-distance': settings.view_distance,
  'max-players': 100,
  'max-entities': 1000,
  'player-list-text': { header: { text: '' }, footer: { text: '' } },
  gameMode: 0,
  difficulty: settings.difficulty,
  generation: { name: 'empty', options: {} },
  plugins: { [require.resolve('./survival')]: {} },
  kickTimeout: 60_000,
  noConsoleOutput: true,
  debug: () => {} // With this set, flying-squid lets errors through.
})

serv.on('clientError', (_, error) => HUNG_UP.test(error.stack) || console.error(error))
serv.waitForReady(60_000).then(() => serve(channel, controls(serv)))

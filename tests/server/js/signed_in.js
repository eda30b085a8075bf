// The adapter, with an account that has keys to sign its chat. No sign-in service is asked, and nothing is encrypted.
const { generateKeyPairSync } = require('node:crypto')
const { nameToMcOfflineUUID } = require('minecraft-protocol/src/datatypes/uuid')
const { serve } = require('./channel')

const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 })

require('minecraft-protocol/src/client/microsoftAuth').authenticate = async (client, options) => {
  const { username } = options
  Object.assign(client, {
    username,
    session: { selectedProfile: { id: nameToMcOfflineUUID(username).replaceAll('-', '') } },
    profileKeys: { public: publicKey, private: privateKey, expiresOn: new Date(), signatureV2: Buffer.alloc(512) },
    cipher: {} // A chat session is only begun where there is one.
  })
  await null
  client.emit('session')
  options.connect(client)
}

const { exchange, sessions } = require('../../../sapwood/bridge/mineflayer/js/main')

serve(JSON.parse(process.argv[2]), {
  exchange (request) {
    // The server lets an operator talk at any pace, and 200 lines at the usual one take three minutes.
    for (const { wire } of sessions.values()) if (wire) wire.chatter = 0
    return exchange(request)
  }
})

// What a server says of itself before anyone joins it.
const minecraftData = require('minecraft-data')
const { ping } = require('minecraft-protocol')
const { testedVersions } = require('mineflayer')

const OLDEST_PROTOCOL = 767 // 1.21
const PING_TIMEOUT_MS = 10_000

const protocolOf = (version) => minecraftData.versionsByMinecraftVersion.pc[version].version
const PLAYABLE = testedVersions.filter((version) => protocolOf(version) >= OLDEST_PROTOCOL)

/** `playAs` is the version to speak, if there is one with the server's protocol. */
async function askStatus (host, port) {
  // Proxies answer with the version that they are asked in, if they can speak it.
  const { version, players, latency } = await ping({
    host, port, version: '1.21.4', closeTimeout: PING_TIMEOUT_MS, noPongTimeout: 1000
  })
  return {
    version: String(version.name),
    play_as: PLAYABLE.find((known) => protocolOf(known) === version.protocol),
    playable: PLAYABLE,
    players: Number(players?.online ?? 0),
    latency_ms: latency
  }
}

module.exports = { askStatus }

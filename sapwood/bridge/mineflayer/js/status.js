// What a server says of itself before anyone joins it, and which version to speak to it.
const minecraftData = require('minecraft-data')
const { ping } = require('minecraft-protocol')
const { latestSupportedVersion: NEWEST, testedVersions } = require('mineflayer')

const OLDEST = '1.21'
const PING_TIMEOUT_MS = 10_000

const protocolOf = (release) => minecraftData.versionsByMinecraftVersion.pc[release]?.version
/** Releases that share a protocol, as 1.21.7 and 1.21.8 do, are all spoken as the one that has data. */
const spokenAs = (protocol) => protocol >= protocolOf(OLDEST)
  ? testedVersions.find((known) => protocolOf(known) === protocol)
  : undefined
const releasesIn = (text) => text.match(/\b(1|2[6-9]|[3-9]\d)\.\d+(\.\d+)?\b/g) ?? []
const isNewer = (release) => release.localeCompare(NEWEST, 'en', { numeric: true }) > 0

/** `play_as` is the version to speak, if there is one with the server's protocol. */
async function askStatus (host, port) {
  // A proxy, or a server with ViaVersion, answers with the version that it is asked in if it can speak it.
  const { version, players, latency } = await ping({
    host, port, version: NEWEST, closeTimeout: PING_TIMEOUT_MS, noPongTimeout: 1000
  })
  const name = String(version.name)
  const offered = spokenAs(version.protocol)
  // Its name, such as "Paper 1.21.4", then still tells which items it has.
  const [named, ...others] = releasesIn(name)
  const own = others.length ? undefined : spokenAs(Math.max(protocolOf(named), protocolOf(OLDEST)))
  return {
    version: name,
    play_as: offered && (own ?? offered),
    newer: version.protocol > protocolOf(NEWEST),
    players: Number(players?.online ?? 0),
    latency_ms: latency
  }
}

/** The version that a server asks for as it turns a client away, as one behind a proxy does. */
function versionAskedFor (kick) {
  const release = /outdated|incompatible/i.test(kick) && releasesIn(kick).at(-1)
  return release && { release, playAs: spokenAs(protocolOf(release)), newer: isNewer(release) }
}

module.exports = { askStatus, versionAskedFor }

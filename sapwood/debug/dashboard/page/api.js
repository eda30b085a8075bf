// The calls to Sapwood, and what the page keeps in its address.

const PATIENCE_MS = 8000
const address = new URL(location)
const token = address.searchParams.get('token')

export const recall = (name) => address.searchParams.get(name)

function showAddress () {
  try {
    if (location.href !== address.href) history.replaceState(null, '', address)
  } catch {
    setTimeout(showAddress, PATIENCE_MS) // Safari allows only so many changes a minute.
  }
}

export function remember (name, value) {
  address.searchParams.set(name, value)
  showAddress()
}

async function call (path, query, options) {
  const asked = new URLSearchParams({ ...query, member: recall('member') ?? 0, token })
  const response = await fetch(`/api/${path}?${asked}`, { signal: AbortSignal.timeout(PATIENCE_MS), ...options })
    .catch(() => { throw new Error('Sapwood is not answering.') })
  if (!response.ok) throw new Error(await response.text())
  return response.status === 204 ? null : response.json()
}

export const fetchFrame = (asked) => call('frame', asked)
export const fetchLines = (selection) => call('timeline', selection)
export const fetchCauses = (id) => call(`why/${id}`)

/** Ask for a new frame now, rather than when the next is due. */
export const refreshNow = () => dispatchEvent(new Event('refresh'))

export const complain = (text) => dispatchEvent(new CustomEvent('complaint', { detail: text }))

/** Says whether Sapwood took it. */
export async function send (control) {
  try {
    await call('control', {}, { method: 'POST', body: JSON.stringify(control) })
  } catch (error) {
    complain(`That was not done. ${error.message}`)
    return false
  }
  complain('')
  refreshNow()
  return true
}

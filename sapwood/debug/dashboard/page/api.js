const token = new URLSearchParams(location.search).get('token')

async function call (path, query, options) {
  const response = await fetch(`/api/${path}?${new URLSearchParams({ ...query, token })}`, options)
  if (!response.ok) throw new Error(await response.text())
  return response.status === 204 ? null : response.json()
}

export const fetchFrame = (asked) => call('frame', asked)
export const fetchCauses = (id) => call(`why/${id}`)
export const sendControl = (control) => call('control', {}, { method: 'POST', body: JSON.stringify(control) })

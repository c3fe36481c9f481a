// Fetches one of the page's own files. An error page is no answer.
export async function download(name) {
  const response = await fetch(name);
  if (!response.ok) throw new Error(`${name} gave status ${response.status}`);
  return response;
}

/** The page is a frame in someone else's, as the Share dialog's snippet makes it. */
export const isEmbedded = new URLSearchParams(location.search).has("embed");

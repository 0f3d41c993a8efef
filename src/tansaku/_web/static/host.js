// The way back to the lobby. Only the host's own browser knows it: a GM's link may be in another's hands.

export const rememberLobby = () => localStorage.setItem("lobby", location.pathname);

/** Gives the lobby's address, or null in a browser that has never opened it. */
export const lobbyAddress = () => localStorage.getItem("lobby");

export const hostToken = () => lobbyAddress()?.split("/").pop();

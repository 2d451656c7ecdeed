/** Printed once the window shows the screens. It tells `npm start` that Electron works here. */
export const OPEN_NOTICE = 'Millwright is open.'

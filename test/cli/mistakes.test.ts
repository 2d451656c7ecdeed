import { expect, test } from 'vitest'
import { commandLine } from '../support/command-line.ts'
import { scratchFolder } from '../support/scratch.ts'

test.each([
  ['inspect a.csv --rat 5', /^Unknown option '--rat'\.$/, /^Did you mean --rate\? Add --help/],
  ['inspekt', /^Unknown command 'inspekt'\.$/, /^Did you mean inspect\?/],
  ['inspect', /^Missing required argument 'file'\.$/, /^Add --help/],
  ['inspect a.csv --window x', /Allowed choices are hann/, /^Add --help/],
  ['inspect a.csv --rate 25.600', /^--rate: "25\.600" could mean 25600 or 25\.6/, /^Write it as/],
])('with --json, "%s" gives an error and a remedy', (line, error, remedy) => {
  expect(commandLine(scratchFolder()).json(line, 1)).toEqual({
    error: expect.stringMatching(error),
    remedy: expect.stringMatching(remedy),
  })
})

import { parse, TYPE } from '@formatjs/icu-messageformat-parser';
import { expect, test } from 'vitest';
import { openApiDocument } from '@/lib/api/openapi';
import { catalogues } from './catalogues';
import { apiSummaries } from './zh/api-summaries';

function flatten(messages, prefix = '') {
  return Object.entries(messages).flatMap(([key, value]) =>
    typeof value === 'string' ? [[prefix + key, value]] : flatten(value, `${prefix}${key}.`),
  );
}

function elementsOf(elements) {
  return elements.flatMap((element) => [
    element,
    ...elementsOf(element.children ?? Object.values(element.options ?? {}).flatMap(({ value }) => value)),
  ]);
}

function argumentsOf(message) {
  const named = elementsOf(parse(message)).filter(({ type }) => type !== TYPE.literal && type !== TYPE.pound);
  return [...new Set(named.map(({ type, value }) => (type === TYPE.tag ? `<${value}>` : value)))].sort();
}

function literalsOf(message) {
  return elementsOf(parse(message)).flatMap(({ type, value }) => (type === TYPE.literal ? [value] : []));
}

const en = Object.fromEntries(flatten(catalogues.en));
const zh = Object.fromEntries(flatten(catalogues.zh));
const keysWhere = (messages, isWrong) => Object.keys(messages).filter((key) => isWrong(messages[key], key));

test('both languages have the same keys', () => {
  expect(Object.keys(zh).sort()).toEqual(Object.keys(en).sort());
});

test('every message is valid ICU, and takes the same arguments and tags in both languages', () => {
  const shapeOf = (messages) => Object.fromEntries(Object.keys(en).map((key) => [key, argumentsOf(messages[key])]));
  expect(shapeOf(zh)).toEqual(shapeOf(en));
});

test('no English sentence is left in the Chinese', () => {
  const hasEnglishWords = (message) => literalsOf(message).some((text) => /\b[a-z]+ [a-z]+ [a-z]+\b/.test(text));
  // Names such as SFTP and Slack are the same in both, but have no second word in lower case.
  const isUntranslated = (message) =>
    !/\p{Script=Han}/u.test(message) && /[a-z] [a-z]/.test(literalsOf(message).join('|'));
  expect(keysWhere(zh, (message) => hasEnglishWords(message) || isUntranslated(message))).toEqual([]);
});

test('no Chinese is left in the English', () => {
  expect(keysWhere(en, (message) => /\p{Script=Han}/u.test(message))).toEqual([]);
});

test('the API reference has Chinese for every tag and route', () => {
  const operations = Object.values(openApiDocument('1.0.0').paths).flatMap(Object.values);
  const names = new Set(operations.flatMap(({ tags, operationId }) => [...tags, operationId]));
  expect(Object.keys(apiSummaries).sort()).toEqual([...names].sort());
});

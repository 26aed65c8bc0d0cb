export const portImport = {
  template: 'Download a CSV template',
  encoding: 'Encoding',
  encodings: {
    'utf-8': 'UTF-8',
    gb18030: 'Simplified Chinese (GBK)',
    big5: 'Traditional Chinese (Big5)',
    shift_jis: 'Japanese (Shift JIS)',
    'euc-kr': 'Korean (EUC-KR)',
    'windows-1252': 'Western (Windows)',
    'windows-1250': 'Central European (Windows)',
    'windows-1251': 'Cyrillic (Windows)',
    macintosh: 'Western (Mac)',
    ibm866: 'Cyrillic (MS-DOS)',
    'utf-16le': 'UTF-16',
  },
  columns: 'Columns: {read, number} read, {ignored, number} left out',
  undecided:
    '{count, plural, one {# heading is not a field’s name. Choose its field, or leave it out.} other {# headings are not fields’ names. Choose a field for each, or leave it out.}}',
  unnamed: 'Column {number, number}',
  choose: 'Choose a field…',
  ignore: 'Leave out',
  ignoreRest: 'Leave the rest out',
  row: 'Row {row}',
  hold: 'Put new ports on hold',
  holdHint:
    'They send and receive nothing by themselves until you lift the hold, or for a year. You can test them first.',
  holdReason: 'Imported, and not yet put to work',
  held: '{count, plural, one {# new port is} other {# new ports are}} on hold. Test first, then lift the holds here or in the list of ports.',
  testAll: 'Test all',
  lift: 'Lift the holds',
  lifted: 'The holds are lifted.',
};

export const importErrors = {
  'csv-workbook': 'This is a workbook, not a CSV file. In Excel, choose Save As, and “CSV UTF-8”.',
  'csv-encoding':
    'Row {row} is not text in the chosen encoding, which is UTF-8 unless you name another. Choose the file’s encoding, such as gbk, windows-1252 or utf-16, or save it as “CSV UTF-8”.',
  'csv-encoding-unknown': 'There is no encoding {encoding}. Use a name such as utf-8, gbk, windows-1252 or utf-16.',
  'csv-quote':
    'Row {row} has a quotation mark that is misplaced or never closed. Put the whole cell in quotation marks, and double those inside it.',
  'csv-too-many-rows': 'A file can have at most {limit, number} rows, counting the empty ones. Split it.',
  'csv-too-wide': 'Row {row} has more than {limit, number} columns.',
  'csv-row-too-long': 'Row {row} is longer than {limit}. Look for a quotation mark that is never closed.',
  'csv-no-header':
    'This file has no row of headings. Above the ports, add one that names the columns, such as id, type and host.',
  'csv-no-ports': 'There are no ports below the headings in row {row}.',
  'csv-columns-unknown':
    'Row {row} has headings that name no field, or more than one: {headings}. Rename them, or map each column: “{first}=description” reads it as that field, and “{first}=” leaves it out.',
  'csv-column-repeated': 'In row {row}, both “{other}” and “{heading}” are read as {field}. Leave one of them out.',
  'csv-column-missing': 'The headings in row {row} have no column for {field}. Add one, or map a column to it.',
  'csv-mapping':
    '“{pair}” does not map a column to a known field. Write HEADING=FIELD, or HEADING= to leave the column out.',
  'csv-mapping-unused': 'The mapping names “{heading}”, but the file has no such column.',
  'import-many-invalid-values':
    'The invalid ports in this file hold more than {limit, number} values. For example: {problems}',
  'import-too-many-names': 'An object in this file, such as a port’s headers, has more than {limit, number} names.',
  'import-in-row': 'Row {row}, {path}',
};

export const importFields = {
  'cell-formula-error': 'This cell holds a formula’s error. Format it as Text, and enter the value again.',
  'cell-rounded': 'The spreadsheet has rounded this long number. Format the cell as Text, and enter it again.',
  'cell-separator': 'The point or comma could mark thousands or a fraction. Write the whole number without it.',
  'cell-json': 'Write this cell as JSON, as an export has it.',
  'cell-repeated': 'Two columns of this row set this. Empty one of them.',
  'cell-no-heading':
    'Column {column, number} has a value but no heading. Give it one, or put quotation marks around a cell that holds the separator.',
  'cell-other-type': 'A port of type {type} has no such setting. Empty the cell.',
};

-- A decision tree with 7 leaves, fitted by Copse (tao-oblique).
-- It takes cells as the training file wrote them, or plain numbers and ISO dates. Labels may be in any case.
-- A missing value is NULL, empty, NA, or spelled as in training. Other text among numbers or dates is an error.
-- "planted" has dates in the order dmy. Load it as text, or tell your loader so.
-- For SQLite and DuckDB.
WITH step_1 AS (
  SELECT
    CASE
      WHEN COALESCE(TRIM(CAST(data."height" AS TEXT)), '') IN ('', 'NA', 'NaN') THEN NULL
      WHEN NOT (CAST(data."height" AS DOUBLE) = data."height" OR LTRIM(TRIM(CAST(data."height" AS TEXT)), '0123456789') = '')
        THEN CAST(JSON_EXTRACT('{}', '$ "height" is not a plain number: ' || TRIM(CAST(data."height" AS TEXT))) AS DOUBLE)
      ELSE CAST(data."height" AS DOUBLE)
    END AS x_height,
    RTRIM(LOWER(REPLACE(COALESCE(TRIM(CAST(data."soil" AS TEXT)), ''), '  ', ' ')), '.') AS x_soil,
    TRIM(CAST(data."planted" AS TEXT)) AS text_planted
  FROM data
  LIMIT 1e18 OFFSET 0
), step_2 AS (
  SELECT
    *,
    SUBSTR(LOWER(text_planted), 1, INSTR(LOWER(text_planted) || ':', ':') - 1) AS head_planted,
    SUBSTR(LOWER(text_planted), INSTR(LOWER(text_planted) || ':', ':')) AS tail_planted
  FROM step_1
  LIMIT 1e18 OFFSET 0
), step_3 AS (
  SELECT
    *,
    CASE WHEN tail_planted = '' THEN head_planted ELSE RTRIM(RTRIM(head_planted, '0123456789'), 'at ,') END AS date_planted,
    SUBSTR(head_planted, LENGTH(RTRIM(head_planted, '0123456789')) + 1) AS hour_planted,
    REPLACE(SUBSTR(tail_planted, 1, LENGTH(tail_planted) - LENGTH(LTRIM(tail_planted, '0123456789:.,'))), ',', '.') AS minutes_planted,
    REPLACE(REPLACE(REPLACE(LTRIM(tail_planted, '0123456789:.,'), '.', ''), ' ', ''), 'uhr', '') AS suffix_planted,
    RTRIM(LTRIM(REPLACE(REPLACE(REPLACE(LTRIM(tail_planted, '0123456789:.,'), '.', ''), ' ', ''), 'uhr', ''), 'abcdefghijklmnopqrstuvwxyz'), 'abcdefghijklmnopqrstuvwxyz()') AS offset_planted
  FROM step_2
  LIMIT 1e18 OFFSET 0
), step_4 AS (
  SELECT
    *,
    CASE
      WHEN REPLACE(REPLACE(suffix_planted, 'am', ''), 'pm', '') IN ('z', 'utc', 'gmt') THEN 'Z'
      WHEN offset_planted || ':' LIKE '__:%' THEN SUBSTR(offset_planted, 1, 1) || '0' || SUBSTR(offset_planted, 2)
      WHEN offset_planted <> '' THEN offset_planted
      ELSE REPLACE(REPLACE(suffix_planted, 'am', ''), 'pm', '')
    END AS zone_planted
  FROM step_3
  LIMIT 1e18 OFFSET 0
), step_5 AS (
  SELECT
    *,
    RTRIM(CASE WHEN SUBSTR(date_planted, 1, 3) IN ('mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun') THEN LTRIM(date_planted, 'abcdefghijklmnopqrstuvwxyz ,.') ELSE date_planted END, ' ,./年月日년월일-') AS fields_planted
  FROM step_4
  LIMIT 1e18 OFFSET 0
), step_6 AS (
  SELECT
    *,
    SUBSTR(fields_planted, 1, LENGTH(fields_planted) - LENGTH(LTRIM(fields_planted, '0123456789'))) AS first_planted,
    SUBSTR(fields_planted, LENGTH(RTRIM(fields_planted, '0123456789')) + 1) AS last_planted,
    RTRIM(LTRIM(RTRIM(LTRIM(fields_planted, '0123456789'), '0123456789'), ' ,./年月日년월일-'), ' ,./年月日년월일-') AS middle_planted
  FROM step_5
  LIMIT 1e18 OFFSET 0
), step_7 AS (
  SELECT
    *,
    CASE WHEN LENGTH(first_planted) <= 2 THEN last_planted ELSE first_planted END AS year_planted,
    middle_planted AS month_planted,
    CASE WHEN LENGTH(first_planted) <= 2 THEN first_planted ELSE last_planted END AS day_planted
  FROM step_6
  LIMIT 1e18 OFFSET 0
), step_8 AS (
  SELECT
    *,
    year_planted || '-' || SUBSTR('0', LENGTH(month_planted)) || month_planted || '-' || SUBSTR('0', LENGTH(day_planted)) || day_planted || CASE WHEN minutes_planted = '' THEN '' ELSE ' ' || SUBSTR('0', LENGTH(hour_planted)) || hour_planted || minutes_planted || zone_planted END AS iso_planted
  FROM step_7
  LIMIT 1e18 OFFSET 0
), step_9 AS (
  SELECT
    *,
    CASE
      WHEN COALESCE(text_planted, '') IN ('', 'NA', 'NaN') THEN NULL
      WHEN NOT ((iso_planted GLOB '[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9]' OR iso_planted GLOB '[0-9][0-9][0-9][0-9]-[01][0-9]-[0-3][0-9][T ][0-2][0-9]:[0-5][0-9]*' AND LTRIM(iso_planted, '0123456789-+:. TZ') = '') AND SUBSTR(iso_planted, 6, 2) BETWEEN '01' AND '12' AND SUBSTR(iso_planted, 9, 2) BETWEEN '01' AND '31')
        THEN CAST(JSON_EXTRACT('{}', '$ "planted" is not an ISO date, or written as in training: ' || text_planted) AS DOUBLE)
      ELSE (864e5 * ((((CAST('0' || SUBSTR(iso_planted, 1, 4) AS INTEGER) - CAST(CAST('0' || SUBSTR(iso_planted, 6, 2) AS INTEGER) < 3 AS INTEGER)) * 1461) >> 2) - (((CAST('0' || SUBSTR(iso_planted, 1, 4) AS INTEGER) - CAST(CAST('0' || SUBSTR(iso_planted, 6, 2) AS INTEGER) < 3 AS INTEGER)) * 5243) >> 19) + (((CAST('0' || SUBSTR(iso_planted, 1, 4) AS INTEGER) - CAST(CAST('0' || SUBSTR(iso_planted, 6, 2) AS INTEGER) < 3 AS INTEGER)) * 5243) >> 21) + (((CAST('0' || SUBSTR(iso_planted, 6, 2) AS INTEGER) + 9) % 12 * 979 + 18) >> 5) + CAST('0' || SUBSTR(iso_planted, 9, 2) AS INTEGER) - 719469) + 36e5 * CAST('0' || SUBSTR(iso_planted, 12, 2) AS INTEGER) + 6e4 * CAST('0' || SUBSTR(iso_planted, 15, 2) AS INTEGER) + ROUND(1e3 * CAST('0' || LTRIM(REPLACE(SUBSTR(iso_planted, 17), LTRIM(SUBSTR(iso_planted, 17), '0123456789:.'), ''), ':') AS DOUBLE)) - (36e3 * CAST(SUBSTR(REPLACE(LTRIM(LTRIM(SUBSTR(iso_planted, 17), '0123456789:.'), ' Z'), ':', '') || '00', 1, 5) AS INTEGER) + 24e3 * (CAST(SUBSTR(REPLACE(LTRIM(LTRIM(SUBSTR(iso_planted, 17), '0123456789:.'), ' Z'), ':', '') || '00', 1, 5) AS INTEGER) % 100))) + 3600000 * CASE WHEN suffix_planted LIKE 'p%' AND CAST('0' || hour_planted AS DOUBLE) < 12 THEN 12 WHEN suffix_planted LIKE 'a%' AND CAST('0' || hour_planted AS DOUBLE) = 12 THEN -12 ELSE 0 END
    END AS x_planted
  FROM step_8
  LIMIT 1e18 OFFSET 0
)
SELECT
  CASE
    WHEN x_height <= 27.25 OR x_height IS NULL THEN CASE
      WHEN x_soil NOT IN ('loam', 'sand', 'peat', '', 'na', 'nan', 'n/a', '#n/a', 'null', '?', '-') THEN 'short'
      WHEN x_soil = 'peat' THEN 'short'
      WHEN x_planted <= 1583064000000 /* 2020-03-01 12:00 */ THEN 'tall'
      ELSE 'short'
    END
    WHEN x_planted IS NULL THEN 'short'
    WHEN 0.5e0 * CASE WHEN ABS(x_height) < 1.7976931348623157e+308 THEN x_height ELSE 30e0 END + -4e0 * CASE WHEN x_soil = 'clay' THEN 1e0 ELSE CASE WHEN x_soil IN ('', 'na', 'nan', 'n/a', '#n/a', 'null', '?', '-') THEN 0.25e0 ELSE 0e0 END END <= 14 THEN 'short'
    ELSE 'tall'
  END AS prediction
FROM step_9

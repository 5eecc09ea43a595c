-- A decision tree with 7 leaves, fitted by Copse (tao-oblique).
-- It takes cells as the training file wrote them, or plain numbers and ISO dates. Labels may be in any case.
-- A missing value is NULL, empty, NA, or spelled as in training. Other text among numbers or dates is an error.
-- "planted" has dates in the order dmy. Load it as text, or tell your loader so.
-- For PostgreSQL.
WITH step_1 AS (
  SELECT
    data."id" AS key_1,
    data."leaf" AS key_2,
    CASE
      WHEN COALESCE(TRIM(CAST(data."height" AS TEXT)), '') IN ('', 'NA', 'NaN') THEN NULL
      WHEN NOT (TRIM(CAST(data."height" AS TEXT)) ~ '^[-+]?(([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?|[Ii]nf(inity)?)$')
        THEN CAST(CAST('"height" is not a plain number: ' || TRIM(CAST(data."height" AS TEXT)) AS INTEGER) AS FLOAT8)
      ELSE CAST(TRIM(CAST(data."height" AS TEXT)) AS FLOAT8)
    END AS x_height,
    RTRIM(LOWER(REPLACE(REPLACE(COALESCE(TRIM(CAST(data."soil" AS TEXT)), ''), '  ', ' ') COLLATE "default", 'I', 'i')), '.') AS x_soil,
    TRIM(CAST(data."planted" AS TEXT)) AS text_planted
  FROM data
  OFFSET 0
), step_2 AS (
  SELECT
    *,
    SUBSTR(LOWER(REPLACE(text_planted COLLATE "default", 'I', 'i')), 1, STRPOS(LOWER(REPLACE(text_planted COLLATE "default", 'I', 'i')) || ':', ':') - 1) AS head_planted,
    SUBSTR(LOWER(REPLACE(text_planted COLLATE "default", 'I', 'i')), STRPOS(LOWER(REPLACE(text_planted COLLATE "default", 'I', 'i')) || ':', ':')) AS tail_planted
  FROM step_1
  OFFSET 0
), step_3 AS (
  SELECT
    *,
    CASE WHEN tail_planted = '' THEN head_planted ELSE RTRIM(RTRIM(head_planted, '0123456789'), 'at ,') END AS date_planted,
    SUBSTR(head_planted, LENGTH(RTRIM(head_planted, '0123456789')) + 1) AS hour_planted,
    REPLACE(SUBSTR(tail_planted, 1, LENGTH(tail_planted) - LENGTH(LTRIM(tail_planted, '0123456789:.,'))), ',', '.') AS minutes_planted,
    REPLACE(REPLACE(REPLACE(LTRIM(tail_planted, '0123456789:.,'), '.', ''), ' ', ''), 'uhr', '') AS suffix_planted,
    RTRIM(LTRIM(REPLACE(REPLACE(REPLACE(LTRIM(tail_planted, '0123456789:.,'), '.', ''), ' ', ''), 'uhr', ''), 'abcdefghijklmnopqrstuvwxyz'), 'abcdefghijklmnopqrstuvwxyz()') AS offset_planted
  FROM step_2
  OFFSET 0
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
  OFFSET 0
), step_5 AS (
  SELECT
    *,
    RTRIM(CASE WHEN SUBSTR(date_planted, 1, 3) IN ('mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun') THEN LTRIM(date_planted, 'abcdefghijklmnopqrstuvwxyz ,.') ELSE date_planted END, ' ,./年月日년월일-') AS fields_planted
  FROM step_4
  OFFSET 0
), step_6 AS (
  SELECT
    *,
    SUBSTR(fields_planted, 1, LENGTH(fields_planted) - LENGTH(LTRIM(fields_planted, '0123456789'))) AS first_planted,
    SUBSTR(fields_planted, LENGTH(RTRIM(fields_planted, '0123456789')) + 1) AS last_planted,
    RTRIM(LTRIM(RTRIM(LTRIM(fields_planted, '0123456789'), '0123456789'), ' ,./年月日년월일-'), ' ,./年月日년월일-') AS middle_planted
  FROM step_5
  OFFSET 0
), step_7 AS (
  SELECT
    *,
    CASE WHEN LENGTH(first_planted) <= 2 THEN last_planted ELSE first_planted END AS year_planted,
    middle_planted AS month_planted,
    CASE WHEN LENGTH(first_planted) <= 2 THEN first_planted ELSE last_planted END AS day_planted
  FROM step_6
  OFFSET 0
), step_8 AS (
  SELECT
    *,
    year_planted || '-' || SUBSTR('0', LENGTH(month_planted)) || month_planted || '-' || SUBSTR('0', LENGTH(day_planted)) || day_planted || CASE WHEN minutes_planted = '' THEN '' ELSE ' ' || SUBSTR('0', LENGTH(hour_planted)) || hour_planted || minutes_planted || zone_planted END AS iso_planted
  FROM step_7
  OFFSET 0
), step_9 AS (
  SELECT
    *,
    CASE
      WHEN COALESCE(text_planted, '') IN ('', 'NA', 'NaN') THEN NULL
      WHEN NOT ((iso_planted ~ '^[0-9]{4}-[0-9]{2}-[0-9]{2}([T ][0-9]{2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)?( ?(Z|[-+][0-9]{2}[0-9:]*))?)?$') AND SUBSTR(iso_planted, 6, 2) BETWEEN '01' AND '12' AND SUBSTR(iso_planted, 9, 2) BETWEEN '01' AND '31')
        THEN CAST(CAST('"planted" is not an ISO date, or written as in training: ' || text_planted AS INTEGER) AS FLOAT8)
      ELSE ROUND(1000 * EXTRACT(EPOCH FROM CAST(CASE WHEN LENGTH(iso_planted) = 10 THEN iso_planted || ' 00:00:00' WHEN SUBSTR(iso_planted, 17, 1) = ':' THEN iso_planted ELSE SUBSTR(iso_planted, 1, 16) || ':00' || SUBSTR(iso_planted, 17) END || CASE WHEN iso_planted ~ ':[0-9.]+ ?(Z|[-+][0-9]{2}[0-9:]*)$' THEN '' ELSE 'Z' END AS TIMESTAMPTZ))) + 3600000 * CASE WHEN suffix_planted LIKE 'p%' AND CAST('0' || hour_planted AS FLOAT8) < 12 THEN 12 WHEN suffix_planted LIKE 'a%' AND CAST('0' || hour_planted AS FLOAT8) = 12 THEN -12 ELSE 0 END
    END AS x_planted
  FROM step_8
  OFFSET 0
), step_10 AS (
  SELECT
    *,
    CASE
      WHEN x_height <= 27.25 OR x_height IS NULL THEN CASE
        WHEN x_soil NOT IN ('loam', 'sand', 'peat', '', 'na', 'nan', 'n/a', '#n/a', 'null', '?', '-') THEN 1
        WHEN x_soil = 'peat' THEN 4
        WHEN x_planted <= 1583064000000 /* 2020-03-01 12:00 */ THEN 2
        ELSE 3
      END
      WHEN x_planted IS NULL THEN 7
      WHEN 0.5::FLOAT8 * CASE WHEN ABS(x_height) < 1.7976931348623157e+308::FLOAT8 THEN x_height ELSE 30::FLOAT8 END + -4::FLOAT8 * CASE WHEN x_soil = 'clay' THEN 1::FLOAT8 ELSE CASE WHEN x_soil IN ('', 'na', 'nan', 'n/a', '#n/a', 'null', '?', '-') THEN 0.25::FLOAT8 ELSE 0::FLOAT8 END END <= 14 THEN 5
      ELSE 6
    END AS leaf
  FROM step_9
)
SELECT
  key_1 AS "id",
  key_2 AS "leaf (2)",
  CASE leaf
    WHEN 1 THEN 'short'
    WHEN 2 THEN 'tall'
    WHEN 3 THEN 'short'
    WHEN 4 THEN 'short'
    WHEN 5 THEN 'short'
    WHEN 6 THEN 'tall'
    WHEN 7 THEN 'short'
  END AS prediction,
  leaf,
  CASE leaf
    WHEN 1 THEN 1::FLOAT8
    WHEN 2 THEN 0.14285714285714285::FLOAT8
    WHEN 3 THEN 0.7647058823529411::FLOAT8
    WHEN 4 THEN 0.7142857142857143::FLOAT8
    WHEN 5 THEN 1::FLOAT8
    WHEN 7 THEN 1::FLOAT8
    ELSE 0::FLOAT8
  END AS "p(short)",
  CASE leaf
    WHEN 2 THEN 0.8571428571428571::FLOAT8
    WHEN 3 THEN 0.23529411764705882::FLOAT8
    WHEN 4 THEN 0.2857142857142857::FLOAT8
    WHEN 6 THEN 1::FLOAT8
    ELSE 0::FLOAT8
  END AS "p(tall)"
FROM step_10

-- A decision tree with 7 leaves, fitted by Copse (tao-oblique).
-- It takes plain numbers with a decimal point, ISO dates (UTC unless they say otherwise) and labels, ignoring their case.
-- A missing value is NULL, empty, NA, or spelled as in training. Other text among numbers or dates is an error.
-- In training, "planted" had dates in the order dmy. Tell your loader so.
-- For PostgreSQL.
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
FROM (
  SELECT
    key_1,
    key_2,
    x_height,
    x_soil,
    x_planted,
    CASE
      WHEN x_height <= 27.25 OR x_height IS NULL THEN CASE
        WHEN x_soil NOT IN ('loam', 'sand', 'peat', '', 'na', 'nan', 'n/a', '#n/a', 'null', '?', '-') THEN 1
        WHEN x_soil = 'peat' THEN 4
        WHEN x_planted <= 1583064000000 /* 2020-03-01 12:00 */ THEN 2
        ELSE 3
      END
      WHEN x_planted IS NULL THEN 7
      WHEN 0.5::FLOAT8 * CASE WHEN x_height - x_height = 0 THEN x_height ELSE 30::FLOAT8 END + -4::FLOAT8 * CASE WHEN x_soil = 'clay' THEN 1::FLOAT8 ELSE CASE WHEN x_soil IN ('', 'na', 'nan', 'n/a', '#n/a', 'null', '?', '-') THEN 0.25::FLOAT8 ELSE 0::FLOAT8 END END <= 14 THEN 5
      ELSE 6
    END AS leaf
  FROM (
    SELECT
      data."id" AS key_1,
      data."leaf" AS key_2,
      CASE
        WHEN COALESCE(TRIM(CAST(data."height" AS TEXT)), '') IN ('', 'NA', 'NaN') THEN NULL
        WHEN TRIM(CAST(data."height" AS TEXT)) ~ '^[-+]?(([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?|[Ii]nf(inity)?)$'
          THEN CAST(TRIM(CAST(data."height" AS TEXT)) AS FLOAT8)
        ELSE CAST(CAST('"height" is not a plain number: ' || TRIM(CAST(data."height" AS TEXT)) AS INTEGER) AS FLOAT8)
      END AS x_height,
      RTRIM(LOWER(REPLACE(COALESCE(TRIM(CAST(data."soil" AS TEXT)), ''), '  ', ' ')), '.') AS x_soil,
      CASE
        WHEN COALESCE(TRIM(CAST(data."planted" AS TEXT)), '') IN ('', 'NA', 'NaN') THEN NULL
        WHEN TRIM(CAST(data."planted" AS TEXT)) ~ '^[0-9]{4}-[0-9]{2}-[0-9]{2}([T ][0-9]{2}:[0-9]{2}(:[0-9]{2}([.][0-9]+)?)?( ?(Z|[-+][0-9]{2}[0-9:]*))?)?$'
          THEN ROUND(1000 * EXTRACT(EPOCH FROM CAST(CASE WHEN LENGTH(TRIM(CAST(data."planted" AS TEXT))) = 10 THEN TRIM(CAST(data."planted" AS TEXT)) || ' 00:00:00' WHEN SUBSTR(TRIM(CAST(data."planted" AS TEXT)), 17, 1) = ':' THEN TRIM(CAST(data."planted" AS TEXT)) ELSE SUBSTR(TRIM(CAST(data."planted" AS TEXT)), 1, 16) || ':00' || SUBSTR(TRIM(CAST(data."planted" AS TEXT)), 17) END || CASE WHEN TRIM(CAST(data."planted" AS TEXT)) ~ ':[0-9.]+ ?(Z|[-+][0-9]{2}[0-9:]*)$' THEN '' ELSE 'Z' END AS TIMESTAMPTZ)))
        ELSE CAST(CAST('"planted" is not an ISO date: ' || TRIM(CAST(data."planted" AS TEXT)) AS INTEGER) AS FLOAT8)
      END AS x_planted
    FROM data
  ) AS data
) AS data

DROP INDEX `standings_by_cause`;--> statement-breakpoint
ALTER TABLE `standings` ADD `group_id` text;--> statement-breakpoint
CREATE INDEX `standings_by_group` ON `standings` (`in_backoff`,`group_id`,`port_seq`,`instance`,`port_id`);--> statement-breakpoint
UPDATE `standings` SET `group_id` = `cause_code` || '-' || `numbered`.`number`
FROM (
  SELECT `port_id` AS `port`, `instance` AS `name`, dense_rank() OVER (ORDER BY `host`, `cause_code`,
    json_extract(`standing`, '$.backoff.cause.host'),
    json_extract(`standing`, '$.backoff.cause.httpStatus'),
    json_extract(`standing`, '$.backoff.cause.tlsReason'),
    json_extract(`standing`, '$.backoff.cause.trustedHostKeys[0]') IS NULL,
    CASE WHEN `cause_code` IN ('path-missing', 'path-forbidden', 'permission', 'name-taken') OR `host` = ''
      THEN json_extract(`standing`, '$.backoff.cause.path') END
  ) AS `number`
  FROM `standings` WHERE `in_backoff`
) AS `numbered`
WHERE `port_id` = `numbered`.`port` AND `instance` = `numbered`.`name`;

CREATE TABLE `collections` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`name` text NOT NULL,
	`starter` text,
	`terminals` text NOT NULL,
	`rules` text NOT NULL,
	`version` integer DEFAULT 0 NOT NULL,
	`reset_version` integer DEFAULT 0 NOT NULL,
	`loading_until` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE UNIQUE INDEX `collections_name_unique` ON `collections` (`name`);--> statement-breakpoint
CREATE TABLE `examples` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`collection_id` integer NOT NULL,
	`version` integer NOT NULL,
	`digest` blob NOT NULL,
	`automatic` integer NOT NULL,
	`text_id` integer NOT NULL,
	`spans` text NOT NULL,
	`changes` text NOT NULL,
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `examples_by_text` ON `examples` (`collection_id`,`digest`);--> statement-breakpoint
CREATE INDEX `examples_in_order` ON `examples` (`collection_id`,`version`,`automatic`,`text_id`);--> statement-breakpoint
CREATE TABLE `free_texts` (
	`id` integer PRIMARY KEY NOT NULL,
	`size` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `free_texts_by_size` ON `free_texts` (`size`);--> statement-breakpoint
CREATE TABLE `regex_jobs` (
	`id` text PRIMARY KEY NOT NULL,
	`collection_id` integer NOT NULL,
	`type` text NOT NULL,
	`flavor` text NOT NULL,
	`seed` integer,
	`budget` integer,
	`status` text NOT NULL,
	`progress` real DEFAULT 0 NOT NULL,
	`version` integer NOT NULL,
	`held_until` integer DEFAULT 0 NOT NULL,
	`interruptions` integer DEFAULT 0 NOT NULL,
	`created_at` integer NOT NULL,
	`error` text,
	`text_id` integer,
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `jobs_by_type` ON `regex_jobs` (`collection_id`,`type`);--> statement-breakpoint
CREATE INDEX `jobs_by_status` ON `regex_jobs` (`status`);--> statement-breakpoint
CREATE TABLE `review_history` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`collection_id` integer NOT NULL,
	`example_id` integer NOT NULL,
	`accepted` integer NOT NULL,
	`at` integer NOT NULL,
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE INDEX `history_by_collection` ON `review_history` (`collection_id`);--> statement-breakpoint
CREATE TABLE `review_queue` (
	`id` integer PRIMARY KEY AUTOINCREMENT NOT NULL,
	`collection_id` integer NOT NULL,
	`digest` blob NOT NULL,
	`confidence` real NOT NULL,
	`size` integer NOT NULL,
	`skipped_at` integer DEFAULT 0 NOT NULL,
	`text_id` integer NOT NULL,
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE UNIQUE INDEX `review_by_text` ON `review_queue` (`collection_id`,`digest`);--> statement-breakpoint
CREATE INDEX `review_by_confidence` ON `review_queue` (`collection_id`,`confidence`,`size`);--> statement-breakpoint
CREATE TABLE `snapshot_parts` (
	`collection_id` integer NOT NULL,
	`version` integer NOT NULL,
	`part` integer NOT NULL,
	`parts` integer NOT NULL,
	`bytes` blob NOT NULL,
	PRIMARY KEY(`collection_id`, `version`, `part`),
	FOREIGN KEY (`collection_id`) REFERENCES `collections`(`id`) ON UPDATE no action ON DELETE cascade
);
--> statement-breakpoint
CREATE TABLE `texts` (
	`id` integer PRIMARY KEY NOT NULL,
	`body` text NOT NULL
);

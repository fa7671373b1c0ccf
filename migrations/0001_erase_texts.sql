-- A text is blanked in place, at the same length, when the row that owns it lets go of it. See src/store/texts.ts.
CREATE TRIGGER `blank_free_text` AFTER INSERT ON `free_texts` BEGIN
	UPDATE `texts` SET body = printf('%*s', new.size, '') WHERE id = new.id;
END;
--> statement-breakpoint
CREATE TRIGGER `free_example_text` AFTER DELETE ON `examples` WHEN old.text_id IS NOT NULL BEGIN
	INSERT INTO `free_texts` SELECT id, octet_length(body) FROM `texts` WHERE id = old.text_id;
END;
--> statement-breakpoint
CREATE TRIGGER `free_queued_text` AFTER DELETE ON `review_queue` WHEN old.text_id IS NOT NULL BEGIN
	INSERT INTO `free_texts` SELECT id, octet_length(body) FROM `texts` WHERE id = old.text_id;
END;
--> statement-breakpoint
CREATE TRIGGER `free_job_result` AFTER DELETE ON `regex_jobs` WHEN old.text_id IS NOT NULL BEGIN
	INSERT INTO `free_texts` SELECT id, octet_length(body) FROM `texts` WHERE id = old.text_id;
END;
--> statement-breakpoint
CREATE TRIGGER `free_replaced_job_result` AFTER UPDATE OF text_id ON `regex_jobs` WHEN old.text_id IS NOT NULL BEGIN
	INSERT INTO `free_texts` SELECT id, octet_length(body) FROM `texts` WHERE id = old.text_id;
END;

import { isDoubtful } from "../../collection/doubt.ts";
import { isBadRow } from "../../formats/rows.ts";
import type { TaggedRecord } from "../../text/record.ts";
import { jsonLines } from "../api/replies.ts";
import type { BadRow } from "../api/types.ts";
import { BAD_ROWS_SHOWN } from "../ui/bad-rows.tsx";

const PREVIEW_ROWS = 3;

export interface Survey {
  tagged: number;
  doubtful: number;
  unusable: number;
  /** The first few of each. */
  preview: TaggedRecord[];
  badRows: BadRow[];
}

/** Counts a tagged file's rows as they stream in. */
export async function surveyFile(
  reply: Response,
  knowsNothing: boolean,
  onProgress: (rows: number) => void,
): Promise<Survey> {
  const survey: Survey = { tagged: 0, doubtful: 0, unusable: 0, preview: [], badRows: [] };
  for await (const rows of jsonLines<TaggedRecord | BadRow>(reply)) {
    for (const row of rows) {
      if (isBadRow(row)) {
        if (survey.unusable++ < BAD_ROWS_SHOWN) survey.badRows.push(row);
      } else if (row.text.trim() !== "") {
        if (survey.tagged++ < PREVIEW_ROWS) survey.preview.push(row);
        if (isDoubtful(row, knowsNothing)) survey.doubtful++;
      }
    }
    onProgress(survey.tagged);
  }
  return survey;
}

// The only file outside the games' folders that names them.

import { register } from "../contract/pages";
import { flibble } from "./flibble";
import { gibberers } from "./gibberers";
import { openFlibble } from "./open_flibble";

register("flibble", flibble);
register("open_flibble", openFlibble);
register("gibberers", gibberers);

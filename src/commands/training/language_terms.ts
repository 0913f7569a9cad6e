import type { Concept } from "../../core/classify/concept.ts";

/**
 * Function words. A foreign one asks for translation, and marks a language that is not in the
 * glossary if it is still there afterwards.
 */
export const LANGUAGE_TERMS = {
  lead_in: `please pls kindly just now also first next finally quickly carefully thoroughly can-you
    could-you would-you i-need i-want we-need you-to help-me go-ahead let-s hey ok okay do-a take-a perform-a conduct-a
    forget-to sure-to hesitate-to try-to need-to want-to task-is job-is you-should you-must`,
  conjunction: `and then`,
  english: `the of to for with that this from is are it be on its their them should must
    each all any if or by at into we you our your have has can than but`,
  negation: `not don never without avoid`,
  foreign: `que para una uma los las del por como pero esta este pelo pela onde donde cuando quando
    les une des pour avec sur est qui sont tous und der das ein eine einen einem nicht mit den dem
    auf von ist alle zum zur de la le el en du da em um na au aux ao
    che della delle dello degli dei gli nel nella nei sul sulla sono tutti tutte questo questa di il
    dove trova cerca aggiungi correggi het een voor naar niet zijn van waar zoek och att som det
    ikke til inte nie oraz dla czy bir ile ve bu yang dan untuk dengan dari semua ini amb els aquest
    pentru din sau да се като са това`,
} satisfies Partial<Record<Concept, string>>;

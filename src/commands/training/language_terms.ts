import type { Concept } from "../../core/classify/concept.ts";

/** Function words, which tell English from other languages in the Latin alphabet. */
export const LANGUAGE_TERMS = {
  lead_in: `please pls kindly just now also first next finally quickly carefully thoroughly can-you
    could-you would-you i-need i-want we-need you-to help-me go-ahead let-s hey ok okay do-a take-a perform-a conduct-a`,
  conjunction: `and then`,
  english: `the of to for with that this from is are it be on its their them should must
    each all any if or by at into we you our your have has can than but`,
  negation: `not don never without avoid skip`,
  foreign: `que para una uma los las del por como pero esta este archivo arquivo nao pelo pela seu
    sua onde donde cuando quando les une des pour avec sur est qui sont tous fichier und der das
    ein eine einen einem nicht mit den dem auf von ist alle datei zum zur im che della delle gli
    nel nella sono tutti het een voor naar niet zijn och att nie oraz dla bir ile yang dan untuk
    dengan dari de la le el en il di du da em um na se au aux ao`,
} satisfies Partial<Record<Concept, string>>;

// Made-up notes, to try the page with.

export const EXAMPLE = {
  motion: "This House would ban cars",
  side: "for",
  minutes: "1",
  rebuttal: true,
  finder: "quick",
  notes: `These notes are made up, as an example.

Cars damage the health of everyone who lives beside a main road. Their fumes settle at the height of a child's face. Cars cause asthma and heart disease. Cars also increase obesity, because we drive where we once walked.

Cars cause pollution in the very streets where we live and shop. The dust from their tyres washes into our rivers. Cars harm the environment even before they leave the factory. Cars destroy the environment of our towns, as parks are paved over to store them.

Cars cause accidents every hour of the day. Most of those who are hurt were not in a car at all. Cars threaten the safety of children, who are no longer allowed to walk to school. Cars reduce the safety of old people, who cannot cross the road before the lights change. Cars increase the risk of death for anyone on a bicycle.

Cars restrict the freedom of those who are too young or too old to drive. Cars destroy jobs on the high street.

Drivers see it differently. Cars give freedom to people who live far from a bus stop. Cars create jobs in factories and garages.`,
};

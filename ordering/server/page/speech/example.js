// Made-up notes, to try the page with.

export const EXAMPLE = {
  motion: "This House would ban cars",
  side: "for",
  minutes: "1:30",
  rebuttal: true,
  finder: "quick",
  notes: `These notes are made up, as an example.

Cars damage the health of everyone who lives beside a main road. Their fumes settle at the height of a child's face. Cars cause asthma and heart disease. Cars also increase obesity, because we drive where we once walked.

Cars cause pollution in the very streets where we live and shop. The dust from their tyres washes into our rivers. Cars harm the environment even before they leave the factory. Cars accelerate climate change with every mile.

Cars cause accidents every hour of the day. Most of those who are hurt were not in a car at all. Cars threaten the safety of children, who are no longer allowed to walk to school. Cars increase the risk of death for anyone on a bicycle.

Drivers see it differently. Cars give freedom to people who live far from a bus stop. Cars create jobs in factories and garages. Cars boost the economy of small towns.`,
};

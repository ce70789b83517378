categories:
  - name: Sport
    children:
      - name: Soccer
      - name: Tennis
  - name: Science
    children:
      - name: Astronomy
      - name: Medicine
  - name: Money
    children:
      - name: Banking
        description: Accounts, loans, mortgages and interest rates
      - name: Tax
  - name: Home
    children:
      - name: Cooking
      - name: Gardening

<?xml version="1.0" encoding="utf-8"?>
<!-- A made-up company, for the examples. -->
<xbrl xmlns="http://www.xbrl.org/2003/instance" xmlns:iso4217="http://www.xbrl.org/2003/iso4217"
      xmlns:us-gaap="http://fasb.org/us-gaap/2025" xmlns:dei="http://xbrl.sec.gov/dei/2025">
  <unit id="usd"><measure>iso4217:USD</measure></unit>
  <context id="FY2025">
    <entity><identifier scheme="http://www.sec.gov/CIK">0000000000</identifier></entity>
    <period><startDate>2025-01-01</startDate><endDate>2025-12-31</endDate></period>
  </context>
  <context id="End2025">
    <entity><identifier scheme="http://www.sec.gov/CIK">0000000000</identifier></entity>
    <period><instant>2025-12-31</instant></period>
  </context>
  <context id="FY2024">
    <entity><identifier scheme="http://www.sec.gov/CIK">0000000000</identifier></entity>
    <period><startDate>2024-01-01</startDate><endDate>2024-12-31</endDate></period>
  </context>
  <context id="End2024">
    <entity><identifier scheme="http://www.sec.gov/CIK">0000000000</identifier></entity>
    <period><instant>2024-12-31</instant></period>
  </context>
  <dei:EntityRegistrantName contextRef="FY2025">Example Tools Inc.</dei:EntityRegistrantName>
  <dei:DocumentType contextRef="FY2025">10-K</dei:DocumentType>
  <us-gaap:Revenues contextRef="FY2025" unitRef="usd" decimals="-3">48200000</us-gaap:Revenues>
  <us-gaap:Revenues contextRef="FY2024" unitRef="usd" decimals="-3">41900000</us-gaap:Revenues>
  <us-gaap:CostOfRevenue contextRef="FY2025" unitRef="usd" decimals="-3">29400000</us-gaap:CostOfRevenue>
  <us-gaap:CostOfRevenue contextRef="FY2024" unitRef="usd" decimals="-3">26100000</us-gaap:CostOfRevenue>
  <us-gaap:GrossProfit contextRef="FY2025" unitRef="usd" decimals="-3">18800000</us-gaap:GrossProfit>
  <us-gaap:GrossProfit contextRef="FY2024" unitRef="usd" decimals="-3">15800000</us-gaap:GrossProfit>
  <us-gaap:OperatingIncomeLoss contextRef="FY2025" unitRef="usd" decimals="-3">6350000</us-gaap:OperatingIncomeLoss>
  <us-gaap:OperatingIncomeLoss contextRef="FY2024" unitRef="usd" decimals="-3">4980000</us-gaap:OperatingIncomeLoss>
  <us-gaap:InterestExpense contextRef="FY2025" unitRef="usd" decimals="-3">410000</us-gaap:InterestExpense>
  <us-gaap:InterestExpense contextRef="FY2024" unitRef="usd" decimals="-3">450000</us-gaap:InterestExpense>
  <us-gaap:IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest contextRef="FY2025" unitRef="usd" decimals="-3">5940000</us-gaap:IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest>
  <us-gaap:IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest contextRef="FY2024" unitRef="usd" decimals="-3">4530000</us-gaap:IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest>
  <us-gaap:IncomeTaxExpenseBenefit contextRef="FY2025" unitRef="usd" decimals="-3">1307000</us-gaap:IncomeTaxExpenseBenefit>
  <us-gaap:IncomeTaxExpenseBenefit contextRef="FY2024" unitRef="usd" decimals="-3">1042000</us-gaap:IncomeTaxExpenseBenefit>
  <us-gaap:NetIncomeLoss contextRef="FY2025" unitRef="usd" decimals="-3">4633000</us-gaap:NetIncomeLoss>
  <us-gaap:NetIncomeLoss contextRef="FY2024" unitRef="usd" decimals="-3">3488000</us-gaap:NetIncomeLoss>
  <us-gaap:DepreciationDepletionAndAmortization contextRef="FY2025" unitRef="usd" decimals="-3">1875000</us-gaap:DepreciationDepletionAndAmortization>
  <us-gaap:DepreciationDepletionAndAmortization contextRef="FY2024" unitRef="usd" decimals="-3">1690000</us-gaap:DepreciationDepletionAndAmortization>
  <us-gaap:NetCashProvidedByUsedInOperatingActivities contextRef="FY2025" unitRef="usd" decimals="-3">7120000</us-gaap:NetCashProvidedByUsedInOperatingActivities>
  <us-gaap:NetCashProvidedByUsedInOperatingActivities contextRef="FY2024" unitRef="usd" decimals="-3">5610000</us-gaap:NetCashProvidedByUsedInOperatingActivities>
  <us-gaap:PaymentsToAcquirePropertyPlantAndEquipment contextRef="FY2025" unitRef="usd" decimals="-3">2340000</us-gaap:PaymentsToAcquirePropertyPlantAndEquipment>
  <us-gaap:PaymentsToAcquirePropertyPlantAndEquipment contextRef="FY2024" unitRef="usd" decimals="-3">1960000</us-gaap:PaymentsToAcquirePropertyPlantAndEquipment>
  <us-gaap:Assets contextRef="End2025" unitRef="usd" decimals="-3">39750000</us-gaap:Assets>
  <us-gaap:Assets contextRef="End2024" unitRef="usd" decimals="-3">35200000</us-gaap:Assets>
  <us-gaap:Liabilities contextRef="End2025" unitRef="usd" decimals="-3">17430000</us-gaap:Liabilities>
  <us-gaap:Liabilities contextRef="End2024" unitRef="usd" decimals="-3">16950000</us-gaap:Liabilities>
  <us-gaap:StockholdersEquity contextRef="End2025" unitRef="usd" decimals="-3">22320000</us-gaap:StockholdersEquity>
  <us-gaap:StockholdersEquity contextRef="End2024" unitRef="usd" decimals="-3">18250000</us-gaap:StockholdersEquity>
  <us-gaap:LongTermDebtCurrent contextRef="End2025" unitRef="usd" decimals="-3">900000</us-gaap:LongTermDebtCurrent>
  <us-gaap:LongTermDebtCurrent contextRef="End2024" unitRef="usd" decimals="-3">850000</us-gaap:LongTermDebtCurrent>
  <us-gaap:LongTermDebtNoncurrent contextRef="End2025" unitRef="usd" decimals="-3">6200000</us-gaap:LongTermDebtNoncurrent>
  <us-gaap:LongTermDebtNoncurrent contextRef="End2024" unitRef="usd" decimals="-3">7100000</us-gaap:LongTermDebtNoncurrent>
</xbrl>

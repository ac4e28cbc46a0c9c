# Tick invokes it up to 32 times at once to recount a large direct poll. If it cannot run, tick does the work itself.

Definitions:
  RecountSettings: {Description: "Copies a share of a closed poll's ballots, for tick", MemorySize: 1769, Timeout: 120}
  RecountGrants:
    - {Effect: Allow, Action: [dynamodb:GetItem, dynamodb:BatchGetItem, dynamodb:Query, dynamodb:PutItem], Resource: !Use MainArn}
  TickVariables:
    THRONG_RECOUNT_FUNCTION: !Ref RecountFunction
  TickGrants:
    - {Effect: Allow, Action: lambda:InvokeFunction, Resource: !GetAtt RecountFunction.Arn}

# The files of this folder are merged into one template. infra/assemble.py says how.
#
# Viewer -> CloudFront -> HTTP API -> vote, decrement, count, read, admin -> DynamoDB
# Schedule, agenda stream -> tick -> AppSync Events, recount     Kinesis -> ingest     Kafka -> kafka
# Orders stream -> deliver -> SQL, and -> notify -> webhook, EventBridge, Kafka

AWSTemplateFormatVersion: "2010-09-09"
Description: Throng - votes, counters and flash sales for when a crowd hits one key

Metadata:
  cfn-lint:
    config:
      # W1028: a definition tests a condition also in a resource that exists only with it.
      # W1030, W1033: an empty default is no ARN, id or address, and is never used as one.
      ignore_checks: [W1028, W1030, W1033]

Parameters:
  KmsKeyArn:
    Description: Your own KMS key for the tables, the log, failed batches and the functions' logs. Its policy must admit CloudWatch Logs.
    Type: String
    Default: ""
    AllowedPattern: ^(arn:aws:kms:.+:key/.+)?$
  PermissionsBoundary:
    Description: The ARN of a policy that bounds every role of the stack.
    Type: String
    Default: ""
    AllowedPattern: ^(arn:aws:iam::.+:policy/.+)?$
  LogRetentionDays:
    Description: How long logs are kept.
    Type: Number
    Default: 30
    AllowedValues: [1, 3, 7, 14, 30, 60, 90, 180, 365]
  DeletionProtection:
    Description: Refuses to delete the tables and the user pool. Turn it on once the stack exists, or a failed creation cannot be undone.
    Type: String
    Default: "false"
    AllowedValues: ["true", "false"]

Conditions:
  HasKey: !Not [!Equals [!Ref KmsKeyArn, ""]]
  HasBoundary: !Not [!Equals [!Ref PermissionsBoundary, ""]]
  IsProtected: !Equals [!Ref DeletionProtection, "true"]

Definitions:
  Nothing: !Ref AWS::NoValue
  # It outlives the stack, unless the stack's creation fails.
  Kept: {DeletionPolicy: RetainExceptOnCreate, UpdateReplacePolicy: Retain}
  LogGroup:
    RetentionInDays: !Ref LogRetentionDays
    KmsKeyId: !If [HasKey, !Ref KmsKeyArn, !Use Nothing]
  LambdaRole:
    PermissionsBoundary: !If [HasBoundary, !Ref PermissionsBoundary, !Use Nothing]
    AssumeRolePolicyDocument:
      Version: "2012-10-17"
      Statement: [{Effect: Allow, Principal: {Service: lambda.amazonaws.com}, Action: sts:AssumeRole}]
